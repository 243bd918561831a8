import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

export interface Listener {
  /** `127.0.0.1:PORT` */
  host: string;
  /** The first line of each request so far. */
  heard: string[];
  close(): void;
}

/** A loopback port that notes whoever calls, and hangs up. */
export async function listen(): Promise<Listener> {
  const heard: string[] = [];
  const server = createServer((socket) => {
    const index = heard.push("a connection") - 1;
    socket.on("error", () => {});
    socket.once("data", (data) => {
      heard[index] = data.toString().split("\r\n")[0] ?? "";
      socket.end("HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { host: `127.0.0.1:${(server.address() as AddressInfo).port}`, heard, close: () => server.close() };
}
