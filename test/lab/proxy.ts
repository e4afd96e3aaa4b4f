import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { labFile } from "./clients.js";

export interface Seen {
  method: string;
  path: string;
  at: number;
  headers: http.IncomingHttpHeaders;
}

/** What to do with a request instead of passing it through. "cut after" lets it take effect first. */
export type Mishap =
  "hang" | "cut before" | "cut after" | { status: number; headers?: Record<string, string>; body?: string };

/** Stands in front of one of the lab's servers, to count, delay and spoil its requests. */
export async function startProxy(target: string) {
  const isSecure = target.startsWith("https:");
  const agent = isSecure
    ? new https.Agent({ keepAlive: true, ca: labFile("ca.crt") })
    : new http.Agent({ keepAlive: true });
  const handle = async (request: http.IncomingMessage, response: http.ServerResponse) => {
    const seen = { method: request.method ?? "", path: request.url ?? "", at: Date.now(), headers: request.headers };
    proxy.requests.push(seen);
    const body = Buffer.concat(await request.toArray());
    const mishap = await proxy.spoil?.(seen);
    if (mishap === "hang") return;
    if (mishap === "cut before") return void request.socket.destroy();
    if (typeof mishap === "object")
      return void response.writeHead(mishap.status, mishap.headers).end(mishap.body ?? "{}");
    const { host: _, ...headers } = request.headers;
    const forwarded = (isSecure ? https : http)
      .request(target + seen.path, { method: seen.method, headers, agent })
      .end(body);
    const [answer] = (await once(forwarded, "response")) as [http.IncomingMessage];
    const content = Buffer.concat(await answer.toArray());
    if (proxy.latencyMs > 0) await sleep(proxy.latencyMs);
    if (mishap === "cut after") request.socket.destroy();
    else response.writeHead(answer.statusCode ?? 502, answer.headers).end(content);
  };
  const listener: http.RequestListener = (request, response) =>
    void handle(request, response).catch(() => request.socket.destroy());
  const server = isSecure
    ? https.createServer({ cert: labFile("tls.crt"), key: labFile("tls.key") }, listener)
    : http.createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const proxy = {
    url: `${isSecure ? "https" : "http"}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [] as Seen[],
    latencyMs: 0,
    spoil: undefined as ((request: Seen) => Mishap | undefined | Promise<Mishap | undefined>) | undefined,
    count: (pattern: RegExp) => proxy.requests.filter(({ method, path }) => pattern.test(`${method} ${path}`)).length,
    close() {
      server.close().closeAllConnections();
      agent.destroy();
    },
  };
  return proxy;
}
