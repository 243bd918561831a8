import { contextBridge, type IpcRendererEvent, ipcRenderer, webFrame, webUtils } from "electron";
import { CHANNELS } from "../shared/ipc/channels.ts";
import type { StudioBridge } from "../shared/ipc/index.ts";

async function describeFile(file: File): Promise<{ path: string } | { name: string; bytes: Uint8Array }> {
  const path = webUtils.getPathForFile(file);
  return path ? { path } : { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

const bridge: StudioBridge = {
  invoke: (name, input) => ipcRenderer.invoke(CHANNELS.call, name, input),
  on(name, listener) {
    const channel = `${CHANNELS.event}:${name}`;
    const relay = (_event: IpcRendererEvent, payload: Parameters<typeof listener>[0]): void =>
      listener(payload);
    ipcRenderer.on(channel, relay);
    return () => void ipcRenderer.off(channel, relay);
  },
  grant: async (files) => ipcRenderer.invoke(CHANNELS.grant, await Promise.all(files.map(describeFile))),
};

contextBridge.exposeInMainWorld("studio", bridge);

if (process.platform !== "darwin") {
  let latest: string[] | undefined;
  webFrame.setSpellCheckProvider("en-US", {
    async spellCheck(words, done) {
      latest = words;
      const outcome = await bridge.invoke("app.misspelt", { words });
      // Electron keeps only its newest request, and answering an older one crashes the page.
      // By the time the page is idle, any newer request has reached us.
      requestIdleCallback(() => {
        if (words === latest) done(outcome.ok ? outcome.value : []);
      });
    },
  });
}
