import { DEFAULT_PACE, Gate, Transient } from "../net/gate.js";
import { encodePath, HttpClient, isBulk, jsonOf, type Reply, type Request } from "../net/http.js";
import { Pool } from "../net/pool.js";
import { Fault } from "../schema/errors.js";
import { cached } from "../schema/lazy.js";
import { durationMs } from "../schema/shapes.js";
import type { ClusterAccess } from "./kubeconfig.js";
import { type ClusterLogin, loginOf } from "./login.js";
import { FIELD_MANAGER } from "./managed-fields.js";
import {
  apiVersionOf,
  type Collection,
  describe,
  type Kind,
  type KubeObject,
  type ObjectRef,
  pathOf,
} from "./objects.js";
import { isAbsent, isInternalError, Raced, refusalOf } from "./refusals.js";

const CLUSTER_PACE = { ...DEFAULT_PACE, requestsPerSecond: 5000, timeoutMs: 15_000 };

const WRITE = `?fieldManager=${FIELD_MANAGER}&fieldValidation=Strict`;
const METADATA_ONLY = { accept: "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1" };
const MOST_RACES = 8;
/** The API server ends any request after a minute, so large ones must not share a slow link with many others. */
const MOST_BULK_UPLOADS = 4;

interface Page<T> {
  items?: T[] | null;
  metadata?: { continue?: string };
}

export const nameOfCluster = (server: string): string => `the cluster at ${server}`;

/** Runs a read-then-write again when another writer came between. */
export async function retryRaces<T>(attempt: (isRetry: boolean) => Promise<T>, pauseMs = 20): Promise<T> {
  for (let races = 0; ; races++) {
    try {
      return await attempt(races > 0);
    } catch (error) {
      if (!(error instanceof Raced) || races >= MOST_RACES) throw error;
      await new Promise((resume) => setTimeout(resume, Math.random() * pauseMs * races));
    }
  }
}

/** The few calls of the Kubernetes API that we make. Every write carries preconditions, so a retry is safe. */
export class KubeApi {
  private readonly name: string;
  private readonly uploads = new Pool(MOST_BULK_UPLOADS);
  private session?: Promise<ClusterLogin & { http: HttpClient }>;
  private replies?: Map<string, Promise<Reply>>;

  constructor(
    readonly access: ClusterAccess,
    private readonly gate = new Gate(nameOfCluster(access.server), CLUSTER_PACE),
  ) {
    this.name = nameOfCluster(access.server);
  }

  /** An internal error that outlasts the retries is given as a reply, since it may name the webhook that is down. */
  private async exchange(http: HttpClient, request: Request): Promise<Reply> {
    let last: Reply | undefined;
    const remember = (reply: Reply): boolean => {
      last = reply;
      return false;
    };
    return this.gate
      .run((attempt) => http.send(request, attempt, remember))
      .catch((error: unknown) => {
        if (error instanceof Transient && last && isInternalError(last)) return last;
        throw error;
      });
  }

  private async send(request: Request, renewed = false): Promise<Reply> {
    const { server, tls, proxyUrl, headers, exec, tokenFile } = this.access;
    // As with kubectl, a credential is never sent without TLS.
    this.session ??= (server.startsWith("http:") ? Promise.resolve<ClusterLogin>({}) : loginOf(this.access)).then(
      (identity) => ({
        ...identity,
        http: new HttpClient(this.name, server, { ...tls, ...identity.tls }, proxyUrl),
      }),
    );
    const pending = this.session;
    const { token, http, expires = Infinity } = await pending;
    const all = {
      accept: "application/json",
      "content-type": "application/json",
      "user-agent": FIELD_MANAGER,
      ...headers,
      ...(token && { authorization: `Bearer ${token}` }),
      ...request.headers,
    };
    const isStale = !renewed && expires < Date.now();
    const exchange = (): Promise<Reply> => this.exchange(http, { ...request, headers: all });
    const reply = isStale ? undefined : await (isBulk(request.body) ? this.uploads.run(exchange) : exchange());
    if (reply && (reply.status !== 401 || renewed || !(exec ?? tokenFile))) return reply;
    if (this.session === pending) this.session = undefined;
    return this.send(request, true);
  }

  private parse<T>(reply: Reply, verb: string, ref: Collection, subresource?: string): T {
    if (reply.status >= 300) throw refusalOf(this.name, verb, ref, reply, subresource);
    const parsed = jsonOf<T>(reply.body);
    if (parsed) return parsed;
    throw new Fault({
      kind: "unavailable",
      cause: `${this.name} did not answer in JSON`,
      fix: "Check the server's address",
    });
  }

  /** From now on each object is asked for once. Only for a run that writes nothing. */
  rememberReads(): void {
    this.replies ??= new Map();
  }

  /** Undefined when it does not exist. */
  async get<T extends KubeObject>(ref: ObjectRef): Promise<T | undefined> {
    const path = pathOf(ref);
    const reply = await cached(this.replies ?? new Map(), path, () => this.send({ method: "GET", path }));
    return isAbsent(reply) ? undefined : this.parse(reply, "get", ref);
  }

  async list<T extends KubeObject>(
    of: Collection,
    selectors: Record<string, string> = {},
    headers?: Request["headers"],
    path = pathOf(of),
  ): Promise<T[]> {
    const items: T[] = [];
    let next = "";
    do {
      const query = new URLSearchParams({ ...selectors, limit: "500", continue: next });
      const reply = await this.send({ method: "GET", path: `${path}?${query}`, headers });
      const page = this.parse<Page<T>>(reply, "list", of);
      items.push(...(page.items ?? []));
      next = page.metadata?.continue ?? "";
    } while (next);
    return items;
  }

  /** The objects without their data. */
  listMetadata(of: Collection, path?: string): Promise<KubeObject[]> {
    return this.list(of, {}, METADATA_ONLY, path);
  }

  /** Every kind that a namespace can hold, and the API groups that did not answer. */
  async namespacedCollections(): Promise<{
    collections: { kind: string; pathIn(namespace: string): string }[];
    unseen: string[];
  }> {
    const ask = async <T>(path: string): Promise<T> =>
      this.parse(await this.send({ method: "GET", path }), "list", { kind: "Namespace" });
    const { groups } = await ask<{ groups: { preferredVersion: { groupVersion: string } }[] }>("/apis");
    const [roots, unseen] = [
      ["/api/v1", ...groups.map((one) => `/apis/${one.preferredVersion.groupVersion}`)],
      [] as string[],
    ];
    const lists = roots.map(async (root) => {
      const { resources = [] } = await ask<{
        resources?: { name: string; kind: string; namespaced: boolean; verbs: string[] }[];
      }>(root).catch(() => {
        unseen.push(root);
        return { resources: [] };
      });
      // What cannot be deleted, such as metrics, is not stored either.
      return resources
        .filter(({ namespaced, verbs }) => namespaced && verbs.includes("list") && verbs.includes("delete"))
        .map(({ kind, name }) => ({
          kind,
          pathIn: (namespace: string) => `${root}/namespaces/${encodePath(namespace)}/${name}`,
        }));
    });
    return { collections: (await Promise.all(lists)).flat(), unseen };
  }

  /** Every login may ask this, also one that may not list the kind. */
  async serves(kind: Kind): Promise<boolean> {
    return (await this.send({ method: "GET", path: `/apis/${apiVersionOf(kind)}` })).status !== 404;
  }

  async hasAny(of: Collection, labelSelector: string): Promise<boolean> {
    const path = `${pathOf(of)}?${new URLSearchParams({ labelSelector, limit: "1" })}`;
    const page = this.parse<Page<KubeObject>>(
      await this.send({ method: "GET", path, headers: METADATA_ONLY }),
      "list",
      of,
    );
    return Boolean(page.items?.length || page.metadata?.continue);
  }

  /** Undefined where there are more than `limit`. */
  async namesIn(of: Collection, limit: number): Promise<Set<string> | undefined> {
    const reply = await this.send({ method: "GET", path: `${pathOf(of)}?limit=${limit}`, headers: METADATA_ONLY });
    const { items, metadata } = this.parse<Page<KubeObject>>(reply, "list", of);
    return metadata?.continue ? undefined : new Set(items?.map(({ metadata }) => metadata.name));
  }

  async create<T extends KubeObject>(ref: ObjectRef, object: T, { dryRun = false } = {}): Promise<T> {
    const path = `${pathOf({ ...ref, name: undefined })}${WRITE}${dryRun ? "&dryRun=All" : ""}`;
    return this.parse(await this.send({ method: "POST", path, body: JSON.stringify(object) }), "create", ref);
  }

  /** `object` carries the UID and resourceVersion that it was read with. */
  async replace<T extends KubeObject>(ref: ObjectRef, object: T): Promise<T> {
    const body = JSON.stringify({ ...object, metadata: { ...object.metadata, managedFields: undefined } });
    return this.parse(await this.send({ method: "PUT", path: pathOf(ref) + WRITE, body }), "update", ref);
  }

  private merge(path: string, fields: object): Promise<Reply> {
    const headers = { "content-type": "application/merge-patch+json" };
    return this.send({ method: "PATCH", path, headers, body: JSON.stringify(fields) });
  }

  async patchStatus<T extends KubeObject>(ref: ObjectRef, status: object): Promise<T> {
    return this.parse(await this.merge(`${pathOf(ref)}/status`, { status }), "patch", ref, "/status");
  }

  /** Writes these fields alone, as their only manager. Undefined if the object is not there. */
  async patch<T extends KubeObject>(ref: ObjectRef, fields: object): Promise<T | undefined> {
    const reply = await this.merge(pathOf(ref) + WRITE, fields);
    return isAbsent(reply) ? undefined : this.parse<T>(reply, "patch", ref);
  }

  /** Deletes exactly the version that was read. It is no error if that has gone already. */
  async remove(ref: ObjectRef, { metadata: { uid, resourceVersion } }: KubeObject): Promise<void> {
    const body = JSON.stringify({ preconditions: { uid, resourceVersion }, propagationPolicy: "Background" });
    const reply = await this.send({ method: "DELETE", path: pathOf(ref), body });
    if (!isAbsent(reply)) this.parse(reply, "delete", ref);
  }

  async requestToken(account: ObjectRef, audiences: string[], expirationSeconds: number): Promise<string> {
    const body = JSON.stringify({ spec: { audiences, expirationSeconds } });
    const reply = await this.send({ method: "POST", path: `${pathOf(account)}/token`, body });
    if (isAbsent(reply))
      throw new Fault({ kind: "missing", cause: `${describe(account)} does not exist`, fix: "Create it first" });
    return this.parse<{ status: { token: string } }>(reply, "create", account, "/token").status.token;
  }
}

/** What syncing a Secret needs of a cluster. `eso-sync eval` stands in for it in memory. */
export type Objects = Pick<KubeApi, "access" | "get" | "create" | "replace" | "patch" | "remove"> &
  Partial<Pick<KubeApi, "namesIn">>;

/** `timeout` is a duration, such as "15s". */
export function connectTo(access: ClusterAccess, timeout = ""): KubeApi {
  const timeoutMs = durationMs(timeout) || CLUSTER_PACE.timeoutMs;
  return new KubeApi(access, new Gate(nameOfCluster(access.server), { ...CLUSTER_PACE, timeoutMs }));
}
