import { setTimeout as sleep } from "node:timers/promises";
import type { Reader, StoreContext } from "../../backends/backend.js";
import { backendOf, directBackend } from "../../backends/stores.js";
import type { Generated } from "../../generators/generator.js";
import type { ObjectRef } from "../../kube/objects.js";
import { DEFAULT_PACE, Gate, type Pace } from "../../net/gate.js";
import { Pool } from "../../net/pool.js";
import { asFault, invalid } from "../../schema/errors.js";
import type { DeclaredGenerator } from "../../schema/generator.js";
import { cached } from "../../schema/lazy.js";
import { findReferences, InlineCredential, Reference } from "../../schema/references.js";
import { defined, durationMs } from "../../schema/shapes.js";
import { type DeclaredStore, type Limits, NEW_IDENTITY_RETRY_MS, type StoreSettings } from "../../schema/store.js";
import { type ClusterView, mustFind, readKey } from "./cluster.js";
import { generatorOf } from "./generators.js";

const TOKEN_SECONDS = 600;

/** By remote key. Shared by all logins, as a host may run several engines and deletes side by side. */
const writers = new Map<string, Pool>();

function paceOf(store: DeclaredStore, quota?: Partial<Pace>): Pace {
  const { timeout = "", ...limits } = store.limits ?? {};
  const { maxRetries, retryInterval = "" } = store.settings.retrySettings ?? {};
  const asked = defined({
    ...limits,
    maxRetries,
    timeoutMs: durationMs(timeout) || undefined,
    retryIntervalMs: durationMs(retryInterval),
  });
  return { ...DEFAULT_PACE, ...backendOf(store)?.paceOf?.(store.provider.config), ...quota, ...asked } as Pace;
}

type Patience = <T>(attempt: () => Promise<T>) => Promise<T>;

/** Tries a denied login or read again, for as long as the store's identity may still be spreading through the cloud. */
function patienceWith({ usesDeclaredIdentity }: DeclaredStore, patienceMs = 0): Patience {
  const deadline = Date.now() + patienceMs;
  const patiently: Patience = (attempt) =>
    attempt().catch(async (error: unknown) => {
      if (asFault(error).kind !== "denied" || Date.now() > deadline) throw error;
      await sleep(Math.min(NEW_IDENTITY_RETRY_MS, patienceMs / 10));
      return patiently(attempt);
    });
  return usesDeclaredIdentity ? patiently : (attempt) => attempt();
}

function contextOf(
  store: DeclaredStore,
  namespace: string,
  cluster: ClusterView,
  { gates, patiently, memos }: Omit<StoreLogins, "readers" | "perNamespace">,
): StoreContext {
  const locate = (kind: ObjectRef["kind"], ref: Reference): ObjectRef => ({
    kind,
    name: ref.name,
    namespace: store.namespace ?? ref.namespace ?? namespace,
  });
  const reads = new Map<string, Promise<unknown>>();
  memos.push(reads);
  return {
    namespace,
    store,
    async credential(from, defaultKey) {
      if (from instanceof InlineCredential) return from.reveal();
      const key = from.key ?? defaultKey;
      if (key === undefined) throw invalid(`the reference to Secret "${from.name}" names no key`, "Set its key");
      return (await readKey(cluster, locate("Secret", from), key)).toString();
    },
    async authority({ caBundle, caProvider }) {
      if (caBundle) return Buffer.from(caBundle, "base64");
      return caProvider && readKey(cluster, locate(caProvider.type ?? "Secret", caProvider), caProvider.key ?? "");
    },
    serviceAccountToken: (account, audiences = [], seconds = TOKEN_SECONDS) =>
      cluster.requestToken(locate("ServiceAccount", account), [...(account.audiences ?? []), ...audiences], seconds),
    serviceAccountAnnotations: async (account) =>
      (await mustFind(cluster, locate("ServiceAccount", account))).metadata.annotations ?? {},
    ownSecret: (name) => cluster.lookUp({ kind: "Secret", namespace, name }),
    secretAt: (reference) => mustFind(cluster, locate("Secret", reference)),
    ownCluster: () => cluster.address(),
    gate: (server, quota) =>
      cached(gates, `${server} ${JSON.stringify(quota)}`, () => new Gate(server, paceOf(store, quota))),
    once: <T>(key: string, read: () => Promise<T>) => cached(reads, key, () => patiently(read)) as Promise<T>,
  };
}

interface StoreLogins {
  /** Credentials named without a namespace are looked for beside each Secret, so each namespace logs in. */
  perNamespace: boolean;
  readers: Map<string, Promise<Reader>>;
  gates: Map<string, Gate>;
  patiently: Patience;
  /** What each of its readers has read. */
  memos: Map<string, unknown>[];
}

/** One login for each store, made when it is first needed. */
export class Logins {
  private readonly stores = new Map<DeclaredStore, StoreLogins>();
  private readonly tokens = new Map<unknown, Promise<Generated>>();
  private readonly generatorGates = new Map<string, Gate>();

  /** `timeout` is for stores that set none, and `patienceMs` for those with an identity of the same program. */
  constructor(
    private readonly cluster: ClusterView,
    private readonly options: { timeout?: string; patienceMs?: number } = {},
  ) {}

  reader(store: DeclaredStore, namespace: string): Promise<Reader> {
    const { config } = store.provider;
    const logins = cached(this.stores, store, () => ({
      perNamespace:
        backendOf(store)?.readsPerNamespace?.(config) ||
        findReferences(config).some(({ found }) => found instanceof Reference && found.namespace === undefined),
      readers: new Map(),
      gates: new Map(),
      memos: [],
      patiently: patienceWith(store, this.options.patienceMs),
    }));
    return cached(logins.readers, logins.perNamespace ? namespace : "", () => {
      const limits = { timeout: this.options.timeout, ...defined(store.limits ?? {}) };
      const context = contextOf({ ...store, limits }, namespace, this.cluster, logins);
      return logins.patiently(async () => directBackend(store).connect(config, context));
    });
  }

  /** A generator's references resolve beside the Secret that it fills, as in ESO. */
  private contextOfGenerator({ kind, spec }: DeclaredGenerator, namespace: string): StoreContext {
    const { retrySettings, timeout = this.options.timeout } = spec as StoreSettings & Limits;
    const store: DeclaredStore = {
      resource: kind,
      kind: "SecretStore",
      name: kind,
      namespace,
      provider: { name: kind, config: spec },
      settings: { retrySettings },
      limits: { timeout },
    };
    return contextOf(store, namespace, this.cluster, {
      gates: this.generatorGates,
      patiently: patienceWith(store),
      memos: [],
    });
  }

  async verify(declared: DeclaredGenerator, namespace: string): Promise<void> {
    const { verify, isShared, isRead } = generatorOf(declared);
    if (isShared || isRead?.(declared.spec)) await this.generate(declared, namespace);
    else await verify?.(declared.spec, this.contextOfGenerator(declared, namespace));
  }

  generate(declared: DeclaredGenerator, namespace: string): Promise<Generated> {
    const { kind, spec } = declared;
    const generator = generatorOf(declared);
    const make = (): Promise<Generated> => generator.generate(spec, this.contextOfGenerator(declared, namespace));
    const references = findReferences(spec).map(({ found }) => found);
    if (!generator.isShared || references.some((one) => one instanceof Reference)) return make();
    // A credential that is given as a value does not show in JSON.
    return cached(this.tokens, references.length > 0 ? spec : JSON.stringify([kind, spec]), make);
  }

  /** Lets one task at a time write a remote key, and has later reads see what it wrote. */
  writing<T>(key: string, task: () => Promise<T>): Promise<T> {
    return cached(writers, key, () => new Pool(1))
      .run(task)
      .finally(() => this.forgetReads());
  }

  forgetReads(): void {
    for (const { memos } of this.stores.values()) for (const memo of memos) memo.clear();
  }

  /** Revokes what the logins obtained, and gives a warning for each that could not be. */
  async close(): Promise<string[]> {
    const open = [...this.stores].flatMap(([store, { readers }]) =>
      [...readers.values()].map((reader) => ({ store, reader })),
    );
    this.stores.clear();
    const warnings: string[] = [];
    const close = async ({ store, reader }: (typeof open)[number]): Promise<void> => {
      try {
        await (await reader.catch(() => undefined))?.close?.();
      } catch (error) {
        warnings.push(
          `${store.resource}: its token was not revoked, and lasts until it expires: ${asFault(error).details.cause}.`,
        );
      }
    };
    await Promise.all(open.map(close));
    return warnings;
  }
}
