/** The page cannot navigate, open windows, reach the network or use a device. */
import type { Session, WebContents } from "electron";
import { APP_ORIGIN } from "../../shared/ipc/asset-urls.ts";

const ALLOWED_PERMISSION = "clipboard-sanitized-write";

export function confineSession(session: Session): void {
  session.setPermissionRequestHandler((_page, permission, answer) =>
    answer(permission === ALLOWED_PERMISSION),
  );
  session.setPermissionCheckHandler((_page, permission) => permission === ALLOWED_PERMISSION);
  // A second wall behind the content policy. Main's own requests use Node or another session, and do not pass through here.
  session.webRequest.onBeforeRequest(
    { urls: ["http://*/*", "https://*/*", "ws://*/*", "wss://*/*"] },
    (_request, answer) => answer({ cancel: true }),
  );
  session.on("will-download", (event) => event.preventDefault());
  withoutDictionaries(session);
}

export function withoutDictionaries(session: Session): void {
  if (process.platform !== "darwin") {
    // Chromium fetches a dictionary for each of these languages, even with its checker switched off.
    session.setSpellCheckerDictionaryDownloadURL(`${APP_ORIGIN}/no-dictionaries/`);
    session.setSpellCheckerLanguages([]);
  }
}

export function confinePage(contents: WebContents): void {
  contents.on("will-frame-navigate", (event) => event.preventDefault());
  contents.on("will-attach-webview", (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: "deny" }));
  contents.setWebRTCIPHandlingPolicy("disable_non_proxied_udp");
}
