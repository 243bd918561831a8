import { Copy } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import type { SentRequest } from "../../shared/llm/chat.ts";
import { invoke } from "../bridge.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { attempt, toast } from "../ui/toast.ts";
import styles from "./chat.module.css";

const BASE64_RUN = /[A-Za-z0-9+/]{400,}=*/g;

function readable(body: string): string {
  return JSON.stringify(JSON.parse(body), null, 2).replace(
    BASE64_RUN,
    (run) => `${run.slice(0, 16)}… (${Math.ceil(run.length / 1024)} KiB)`,
  );
}

export function RequestDialog({
  request,
  onClose,
}: {
  request: SentRequest;
  onClose: () => void;
}): ReactElement {
  const body = useMemo(() => readable(request.body), [request]);
  const copy = (): Promise<void> =>
    invoke("app.copyText", { text: request.body }).then(() => toast("Copied the request."));
  return (
    <Dialog
      title="The request, as it was sent"
      description="Pictures are shortened here, and whole when copied. The headers hold your key, so they are left out."
      size="lg"
      onClose={onClose}
      footer={
        <Button icon={Copy} onClick={() => attempt(copy)}>
          Copy
        </Button>
      }
    >
      <pre className={styles.request}>{`POST ${request.url}\n\n${body}`}</pre>
    </Dialog>
  );
}
