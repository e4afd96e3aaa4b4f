// What the stand-ins for the cloud services share, and what the contract asks of each.
import { randomUUID } from "node:crypto";
import { jsonOf } from "../../core/net/http.js";
import { kube } from "../lab/clients.js";
import { type Answer, type Seen, type Server, startServer } from "../lab/proxy.js";

export const json = (status: number, body: unknown, headers = {}): Answer => ({
  status,
  headers: { "content-type": "application/json", ...headers },
  body: JSON.stringify(body),
});

export const bearerOf = ({ headers }: Seen) => headers.authorization?.replace(/^Bearer /, "") ?? "";
export const urlOf = ({ path }: Seen) => new URL(path, "http://stand-in");
export const claimsOf = (jwt: string) =>
  JSON.parse(Buffer.from(jwt.split(".")[1] ?? "", "base64url").toString() || "{}");

/** "namespace/name" of the service account, if the real API server issued the token for this audience. */
export async function accountOf(token: string, audience: string) {
  const { status } = await kube("POST", "/apis/authentication.k8s.io/v1/tokenreviews", {
    spec: { token: token || "none", audiences: [audience] },
  });
  return status.authenticated ? status.user.username.split(":").slice(2).join("/") : undefined;
}

/** Pages of `size`, with an empty one after the first, which services are free to give. */
export function pageOf<T>(items: T[], token: string | null | undefined, size = 10) {
  if (token === "gap") return { items: [], next: String(size) };
  const from = Number(token || 0);
  return {
    items: items.slice(from, from + size),
    next: from + size >= items.length ? undefined : from === 0 ? "gap" : String(from + size),
  };
}

type Route = (request: Seen & { query: URLSearchParams; sent; parts: string[] }) => Answer | Promise<Answer>;

/** Serves routes such as "GET /items/*", and refuses all else. `admit` may answer first. */
export function serve(routes: Record<string, Route>, admit: (request: Seen) => Answer | undefined, options = {}) {
  return startServer((request) => {
    const { pathname, searchParams: query } = urlOf(request);
    for (const [route, answer] of Object.entries(routes)) {
      const found = new RegExp(`^${route.replaceAll("*", "([^/]+)")}$`).exec(`${request.method} ${pathname}`);
      const sent = request.body.startsWith("{") ? jsonOf(request.body) : undefined;
      if (found)
        return admit(request) ?? answer({ ...request, query, sent, parts: found.slice(1).map(decodeURIComponent) });
    }
    return { status: 405, body: "no such route" };
  }, options);
}

/** As a value, it stands for a version that is disabled. */
export const DISABLED = "disabled";

/** At most `most` uses in any `ms`. */
export function quota(most: number, ms: number) {
  const uses: number[] = [];
  return () => uses.filter((at) => at > Date.now() - ms).length < most && Boolean(uses.push(Date.now()));
}

export class Books {
  /** How long a write stays out of sight. ESO does not wait for one, so its tests have no lag. */
  lagMs = 0;
  private readonly stale = new Map<string, { until: number; seen: unknown }>();
  readonly values = new Map<string, string | Buffer>();
  readonly denied = new Set<string>();
  /** Each token that was issued, and whether it is still good. */
  readonly tokens = new Map<string, boolean>();
  /** The accounts that keyless logins accept, as "namespace/name". */
  readonly trusted = new Set<string>();
  logins = 0;
  reads = 0;
  /** New versions of a value. */
  writes = 0;
  readonly tags = new Map<string, Record<string, string>>();

  write(name: string, value: string | Buffer) {
    this.writes++;
    this.values.set(name, value);
  }

  /** Before a write: readers go on seeing this for a while. */
  lag(name: string, seen: unknown) {
    this.stale.set(name, { until: Date.now() + this.lagMs, seen: this.shown(name, seen) });
  }

  shown<T>(name: string, current: T) {
    const stale = this.stale.get(name);
    return stale && stale.until > Date.now() ? (stale.seen as T) : current;
  }

  remove(name: string) {
    this.values.delete(name);
    this.tags.delete(name);
  }

  issue(token: string = randomUUID()) {
    this.logins++;
    this.tokens.set(token, true);
    return token;
  }

  expire() {
    for (const token of this.tokens.keys()) this.tokens.set(token, false);
  }
}

export interface StandIn {
  server: Server;
  books?: Books;
  provider: object;
  wrongProvider: object;
  /** A store that logs in as this service account, whose annotations `annotations` gives. */
  keyless?: {
    provider(account: { name: string; namespace: string }): object;
    annotations?: object;
    trust(account: string): unknown;
  };
  /** Stores a value, and gives the reference that reads it back. */
  put(name: string, value: string | Buffer): object | Promise<object>;
  refTo(name: string): object;
  deny(name: string): unknown;
  expire(): unknown;
  counts(): { logins: number; reads: number; writes?: number };
  /** The remote key that a push names for this name. */
  keyOf?(name: string): string;
  isRead(request: Seen): boolean;
  /** Where the value does not show in the request. */
  isWrite?(request: Seen): boolean;
  /** Tells the later pages of a listing, where the manager has `find` and pages. */
  isLaterPage?(request: Seen): boolean;
  holdsBinary?: boolean;
  /** The store's token was given to it, so it cannot log in again. */
  hasFixedToken?: boolean;
}

/** The part of a stand-in that only keeps books. */
export function keeping(books: Books, refTo = (key: string): object => ({ key })) {
  return {
    books,
    refTo,
    put: (name: string, value: string | Buffer) => books.values.set(name, value) && refTo(name),
    deny: (name: string) => books.denied.add(name),
    expire: () => books.expire(),
    counts: () => ({ logins: books.logins, reads: books.reads, writes: books.writes }),
  };
}
