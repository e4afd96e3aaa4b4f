/// <reference lib="es2024.string" />
import http from "node:http";
import https from "node:https";

import { urlToHttpOptions } from "node:url";

import { Fault, invalid } from "../schema/errors.js";
import { lazy } from "../schema/lazy.js";
import { agentFor, type Tls } from "./agent.js";
import { type Attempt, connectionFault, transientStatus } from "./gate.js";

export interface Request {
  method: string;
  /** Already encoded. */
  path: string;
  headers?: Record<string, string | string[] | undefined>;
  body?: string;
}

export interface Reply {
  status: number;
  body: Buffer;
  headers: http.IncomingHttpHeaders;
}

const MAX_REPLY_BYTES = 64 * 1024 * 1024;
const MOST_REDIRECTS = 10;
const BULK_BYTES = 64 * 1024;
/** The kernel takes a whole upload at once and shows no progress, so a large one is given time by its size. */
const SLOWEST_UPLOAD_BYTES_PER_MS = 16;

export const isBulk = (body: string | undefined): boolean => (body?.length ?? 0) > BULK_BYTES;

/** Encodes each part of a slash-separated name, so that a user's text cannot leave its place in the URL. */
export function encodePath(path: string): string {
  const parts = path.split("/").filter(Boolean);
  if (parts.includes("..") || parts.includes("."))
    throw invalid("a path holds '.' or '..' as a part", "Write it out in full");
  return parts.map((part) => encodeURIComponent(part.toWellFormed())).join("/");
}

/** Undefined when the body is not JSON. The parser's own message would quote it. */
export function jsonOf<T>(body: Buffer | string): T | undefined {
  try {
    return JSON.parse(body.toString()) as T;
  } catch {
    return undefined;
  }
}

export class HttpClient {
  private readonly url: URL;
  /** Lazy, so that a certificate or key that cannot be read fails as a request does. */
  private readonly target: () => https.RequestOptions;

  constructor(
    /** How messages name the server. */
    private readonly server: string,
    address: string,
    tls: Tls = {},
    proxyUrl?: string,
  ) {
    this.url = new URL(address);
    // Node.js copies the options three times for each request, so it gets none that it does not need.
    const { protocol, hostname, port, auth } = urlToHttpOptions(this.url);
    this.target = lazy(() => ({ protocol, hostname, port, auth, agent: agentFor(this.url, tls, proxyUrl) }));
  }

  /**
   * As `send`, and follows redirects within the origin. Another origin would get the credential, and a write that
   * became a GET would pass for done.
   */
  async follow(request: Request, attempt: Attempt): Promise<Reply> {
    let url = new URL(this.url.origin + this.base + request.path);
    for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const reply = await this.sendTo(
        hops === 0 ? this.base + request.path : url.pathname + url.search,
        request,
        attempt,
      );
      const { location = "" } = reply.headers;
      const statuses = request.method === "GET" ? [301, 302, 303, 307, 308] : [307, 308];
      if (!statuses.includes(reply.status) || !location || !URL.canParse(location, url.href)) return reply;
      url = new URL(location, url);
      if (url.origin === this.url.origin) continue;
      const cause = `${this.server} redirects to ${url.origin}, where we take no credential`;
      throw new Fault({ kind: "unavailable", cause, fix: "Give that address, if it is the right one" });
    }
    throw new Fault({ kind: "unavailable", cause: `${this.server} keeps redirecting`, fix: "Check its address" });
  }

  private get base(): string {
    return this.url.pathname.replace(/\/$/, "");
  }

  /** Throws a Transient for a 429 or a 5xx, unless `isFinal` takes the reply. */
  send(request: Request, attempt: Attempt, isFinal?: (reply: Reply) => boolean): Promise<Reply> {
    return this.sendTo(this.base + request.path, request, attempt, isFinal);
  }

  private sendTo(
    path: string,
    { method, headers = {}, body }: Request,
    attempt: Attempt,
    isFinal?: (reply: Reply) => boolean,
  ): Promise<Reply> {
    return new Promise<Reply>((resolve, reject) => {
      const options = { method, path, ...this.target() };
      const request = (this.url.protocol === "https:" ? https : http).request(options, (response) => {
        const chunks: Buffer[] = [];
        let size = 0;
        response.on("error", reject).on("data", (chunk: Buffer) => {
          size += chunk.length;
          attempt.progressed();
          if (size > BULK_BYTES) attempt.progressedInBulk();
          if (size <= MAX_REPLY_BYTES) chunks.push(chunk);
          else request.destroy(invalid(`${this.server} sent more than 64 MiB`, "Ask for less at once"));
        });
        response.on("end", () => {
          const reply = { status: response.statusCode ?? 0, body: Buffer.concat(chunks), headers: response.headers };
          const transient = transientStatus(this.server, reply.status, response.headers["retry-after"]);
          if (transient && !isFinal?.(reply)) reject(transient);
          else resolve(reply);
        });
      });
      request.on("error", reject);
      // Node's own `signal` option adds stream watchers, which weigh on a run of thousands of requests.
      attempt.signal.addEventListener("abort", () => request.destroy());
      try {
        for (const [name, value] of Object.entries(headers)) if (value !== undefined) request.setHeader(name, value);
        // Node sends a DELETE's body unframed unless it is told the length.
        if (body !== undefined) request.setHeader("content-length", Buffer.byteLength(body));
        if (isBulk(body)) attempt.allow((body?.length ?? 0) / SLOWEST_UPLOAD_BYTES_PER_MS);
        request.end(body);
      } catch (error) {
        request.destroy(error as Error);
      }
    }).catch((error: unknown) => {
      throw error instanceof Fault ? error : connectionFault(this.server, error);
    });
  }
}
