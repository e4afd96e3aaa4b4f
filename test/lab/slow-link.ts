import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** Passes bytes to one of the lab's servers and back, at a rate that all connections share. */
export async function startSlowLink(target: string, bytesPerMs: number) {
  const url = new URL(target);
  const { hostname, port } = url;
  let freeAt = 0;
  const pass = async (from: Socket, to: Socket) => {
    for await (const chunk of from) {
      freeAt = Math.max(freeAt, Date.now()) + chunk.length / bytesPerMs;
      await sleep(freeAt - Date.now());
      to.write(chunk);
    }
  };
  const server = createServer((client) => {
    const sockets = [client, connect(Number(port), hostname)];
    for (const [from, to] of [sockets, sockets.toReversed()])
      pass(
        from,
        to.on("error", () => undefined),
      )
        .catch(() => undefined)
        .finally(() => to.end());
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  url.port = String((server.address() as AddressInfo).port);
  return url.origin;
}
