/** Every kind of failure that a caller can react to. Codes are part of the API, so none is ever respelt. */
export type ErrorCode =
  RequestCode | FileCode | PictureCode | LibraryCode | AppCode | BoardCode | ModelCode | SetUpCode;

type RequestCode =
  | "ambiguous"
  | "cancelled"
  | "failed"
  | "forbidden"
  | "invalid-input"
  | "not-found"
  | "persona_closed"
  | "refused"
  | "too-large"
  | "unauthorised"
  | "unknown-call"
  | "unknown-grant"
  | "unknown-sender"
  | "unknown-target"
  | "usage";

type FileCode =
  | "bad-card"
  | "bad-json"
  | "bad-png"
  | "bad-yaml"
  | "bad-zip"
  | "empty"
  | "exists"
  | "fenced"
  | "incomplete"
  | "library"
  | "lorebook"
  | "no-personas"
  | "not-a-file"
  | "not-a-lorebook"
  | "not-a-persona"
  | "not-utf8"
  | "over-limit"
  | "picture"
  | "stopped"
  | "unreadable";

type PictureCode =
  | "bad-portrait"
  | "crashed"
  | "damaged_picture"
  | "download_failed"
  | "not_a_picture"
  | "not_a_url"
  | "timed_out"
  | "too_large"
  | "too_many_pixels";

type LibraryCode = "busy" | "damaged" | "newer" | "not-a-backup" | "read-only";

type AppCode =
  "app-failed" | "signed-out" | "wrong-app" | "changed" | "not-an-install" | "running" | "waiting";

type BoardCode =
  | "duplicate"
  | "empty_file"
  | "ffmpeg_missing"
  | "ffmpeg_old"
  | "folder_unreadable"
  | "link"
  | "no_board"
  | "no_video"
  | "not_on_board"
  | "not_regular_file"
  | "playlist"
  | "unsupported"
  | "video_codec"
  | "video_cut_off"
  | "video_damaged"
  | "video_output_limit"
  | "video_too_long"
  | "video_unreadable";

type ModelCode =
  | "bad-description"
  | "bad-model"
  | "bad-reply"
  | "context-full"
  | "cut-short"
  | "empty-board"
  | "empty-reply"
  | "filtered"
  | "no-appearance"
  | "no-image-input"
  | "no-key"
  | "no-model"
  | "model-failed"
  | "model-refused"
  | "model-not-found"
  | "key-refused"
  | "rate-limited"
  | "not-a-stream"
  | "no-model-list"
  | "picture-link"
  | "redirected"
  | "roles-refused"
  | "stream-refused"
  | "timeout"
  | "unreachable";

type SetUpCode = "missing-packages" | "no-conda" | "no-display" | "no-electron" | "old-node" | "port-in-use";
