/** The entry of the process that talks to connected apps. Main routes the window's keys, so no sync runs there. */
import { noop } from "es-toolkit";
import { imagingThrough } from "../../imaging/imaging.ts";
import { Library } from "../../library/library.ts";
import { Channel } from "./channel.ts";
import { type MainMethods, syncMethods } from "./methods.ts";

async function open(home: string): Promise<Channel<MainMethods>> {
  const methods = syncMethods(
    {
      home,
      library: await Library.open(home),
      imaging: imagingThrough((operation, args) => main.call("imaging", { operation, args })),
      env: process.env,
      keyring: {
        isSecure: () => main.call("isSecure"),
        encrypt: async (text) => Buffer.from(await main.call("encrypt", text)),
        decrypt: (bytes) => main.call("decrypt", bytes),
      },
      // Main sees the changes on disk for itself, and ends this process.
      emit: noop,
      onQuit: noop,
    },
    (news) => void main.call("news", news),
  );
  const main: Channel<MainMethods> = new Channel(
    (message) => process.parentPort.postMessage(message),
    methods,
  );
  return main;
}

const opened = open(process.argv.at(-1) as string);
process.parentPort.on("message", async ({ data }) => (await opened).receive(data));
