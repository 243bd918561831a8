/** What stands between any request and the routes. */
import type { MiddlewareHandler } from "hono";
import { bearerAuth } from "hono/bearer-auth";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { StudioError } from "../../shared/studio-error.ts";

export const MAX_BODY_BYTES = 1024 * 1024;

/** A web page can reach loopback too: under a name of its own by DNS rebinding, or plainly from its origin. */
function localCallersOnly(port: () => number): MiddlewareHandler {
  return (context, next) => {
    const hosts = [`127.0.0.1:${port()}`, `localhost:${port()}`];
    const { host = "", origin } = context.req.header();
    if (!hosts.includes(host.toLowerCase()))
      throw new StudioError("forbidden", `Host must be ${hosts.join(" or ")}.`);
    if (origin !== undefined && !hosts.some((allowed) => origin === `http://${allowed}`)) {
      throw new StudioError("forbidden", "Requests from web pages are refused.");
    }
    return next();
  };
}

/** Hono answers a malformed header with 400; here every way of lacking the token is the same 401. */
function tokenHoldersOnly(token: string): MiddlewareHandler {
  const check = bearerAuth({ token });
  return (context, next) =>
    check(context, next).catch((error: unknown) => {
      if (!(error instanceof HTTPException)) throw error;
      context.header("WWW-Authenticate", "Bearer");
      throw new StudioError("unauthorised", 'Send the token as "Authorization: Bearer TOKEN".');
    });
}

export function guards(token: string, port: () => number): MiddlewareHandler[] {
  return [
    secureHeaders(),
    localCallersOnly(port),
    tokenHoldersOnly(token),
    bodyLimit({
      maxSize: MAX_BODY_BYTES,
      onError: () => {
        throw new StudioError("too-large", "A request body may be at most 1 MiB.");
      },
    }),
  ];
}
