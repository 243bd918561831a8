import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { protocol } from "electron";
import { APP_SCHEME } from "../../shared/ipc/asset-urls.ts";
import { builtPath } from "../resources.ts";

const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // The editor and the dialogs add style elements as they run. Styles can load nothing from outside.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "font-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const BUNDLE_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".woff2": "font/woff2",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".webp": "image/webp",
};

export interface Served {
  bytes: Uint8Array;
  type: string;
}

/** Answers a request for a picture; `segments` is the decoded path after the route's name. */
export type PictureRoute = (segments: string[], query: URLSearchParams) => Promise<Served>;
const PICTURE_ROUTES = ["blob", "thumbnail", "cache", "drawings", "board"] as const;
export type PictureRoutes = Record<(typeof PICTURE_ROUTES)[number], PictureRoute>;

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: APP_SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

function segmentsOf(url: URL): string[] {
  const segments = url.pathname.slice(1).split("/").map(decodeURIComponent);
  const escapes = segments.some((segment) => segment === ".." || /[\\/:\0]/.test(segment));
  if (url.host !== "app" || escapes) throw new Error("The address is outside the studio.");
  return segments;
}

async function bundleFile(segments: string[]): Promise<Served> {
  const path = builtPath(join("renderer", segments.join("/") || "index.html"));
  return { bytes: await readFile(path), type: BUNDLE_TYPES[extname(path)] ?? "application/octet-stream" };
}

export function serveApp(pictureRoutes: () => Promise<PictureRoutes>): void {
  const find = async (url: URL): Promise<Served> => {
    const segments = segmentsOf(url);
    const [first, ...rest] = segments;
    const route = PICTURE_ROUTES.find((name) => name === first);
    return route ? (await pictureRoutes())[route](rest, url.searchParams) : bundleFile(segments);
  };
  // Deprecated, but `protocol.handle` loads all of Node's `fetch` before the first byte, which is a tenth of a start.
  protocol.registerBufferProtocol(APP_SCHEME, async (request, respond) => {
    const served = await find(new URL(request.url)).catch(() => undefined);
    if (!served) return respond({ statusCode: 404, data: Buffer.alloc(0) });
    const { bytes, type } = served;
    respond({
      data: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
      headers: {
        "content-type": type,
        "content-security-policy": CONTENT_POLICY,
        "x-content-type-options": "nosniff",
      },
    });
  });
}
