import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { kubeconfigOf, labFile } from "./clients.js";

export interface Seen {
  method: string;
  path: string;
  at: number;
  body: string;
  headers: http.IncomingHttpHeaders;
}

/** What to do with a request instead of passing it through. "cut after" lets it take effect first. */
export type Mishap = "hang" | "cut before" | "cut after" | "cut short" | Answer;

export interface Answer {
  status: number;
  headers?: http.OutgoingHttpHeaders;
  body?: string | Buffer;
}

/** A loopback server that counts, delays and spoils its requests. `certificate` names a key pair of the lab. */
export async function startServer(
  answer: (request: Seen) => Answer | Promise<Answer>,
  { certificate = "", port = 0 } = {},
) {
  const handle = async (request: http.IncomingMessage, response: http.ServerResponse) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const seen = {
      method: request.method ?? "",
      path: request.url ?? "",
      at: Date.now(),
      headers: request.headers,
      body,
    };
    server.requests.push({ ...seen, body: body.slice(0, 200) });
    const mishap = await server.spoil?.(seen);
    if (mishap === "hang") return;
    if (mishap === "cut before") return void request.socket.destroy();
    const given = typeof mishap === "object" ? mishap : await answer(seen);
    if (server.latencyMs > 0) await sleep(server.latencyMs);
    if (mishap === "cut after") request.socket.destroy();
    else if (mishap === "cut short")
      response
        .writeHead(given.status, given.headers)
        .write(Buffer.from(given.body ?? "{}").subarray(0, -1), () => request.socket.destroy());
    else response.writeHead(given.status, { ...server.headers, ...given.headers }).end(given.body ?? "{}");
  };
  const listener: http.RequestListener = (request, response) =>
    void handle(request, response).catch(() => request.socket.destroy());
  const socket = certificate
    ? https.createServer({ cert: labFile(`${certificate}.crt`), key: labFile(`${certificate}.key`) }, listener)
    : http.createServer(listener);
  // Test files run side by side, and take turns at a port that the controller was told of.
  const listen = (): Promise<unknown> =>
    once(socket.listen(port, "127.0.0.1"), "listening").catch((error) =>
      error.code === "EADDRINUSE" ? sleep(500).then(listen) : Promise.reject(error),
    );
  await listen();
  const server = {
    url: `${certificate ? "https" : "http"}://127.0.0.1:${(socket.address() as AddressInfo).port}`,
    requests: [] as Seen[],
    latencyMs: 0,
    /** Sent with every answer. */
    headers: {},
    spoil: undefined as ((request: Seen) => Mishap | undefined | Promise<Mishap | undefined>) | undefined,
    count: (pattern: RegExp) => server.requests.filter(({ method, path }) => pattern.test(`${method} ${path}`)).length,
    close: () => socket.close().closeAllConnections(),
  };
  return server;
}

export type Server = Awaited<ReturnType<typeof startServer>>;

/** Stands in front of one of the lab's servers. */
export function startProxy(target: string, port = 0) {
  const isSecure = target.startsWith("https:");
  const agent = isSecure
    ? new https.Agent({ keepAlive: true, ca: labFile("ca.crt") })
    : new http.Agent({ keepAlive: true });
  const forward = async ({ method, path, headers: { host: _, ...headers }, body }: Seen) => {
    const request = (isSecure ? https : http).request(target + path, { method, headers, agent }).end(body);
    const [response] = (await once(request, "response")) as [http.IncomingMessage];
    return {
      status: response.statusCode ?? 502,
      headers: response.headers,
      body: Buffer.concat(await response.toArray()),
    };
  };
  return startServer(forward, { certificate: isSecure ? "tls" : "", port });
}

/** Stands in front of the cluster. `kubeconfig` is the path of a file that leads the lab's administrator through it. */
export async function startClusterProxy() {
  const proxy = await startProxy(process.env.LAB_KUBE_SERVER);
  const kubeconfig = join(process.env.LAB_DIR, `${randomUUID()}.kubeconfig`);
  writeFileSync(kubeconfig, kubeconfigOf({ token: process.env.LAB_KUBE_TOKEN }, proxy.url));
  return Object.assign(proxy, { kubeconfig });
}
