// The life of a leased credential after it was issued. A claim records the lease, and a login to its server renews or ends it.

import type { Leases } from "../../backends/backend.js";
import type { Lease } from "../../generators/generator.js";
import { asFault, invalid } from "../../schema/errors.js";
import type { DeclaredGenerator } from "../../schema/generator.js";
import { cached } from "../../schema/lazy.js";
import { valueAt } from "../../schema/parse.js";
import { type Credential, mapReferences, Reference } from "../../schema/references.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Claim, GeneratedEntry } from "../claims/claims.js";
import { generatorOf } from "../sources/generators.js";
import type { Logins } from "../sources/logins.js";

/** The time that workloads have to move to a credential's successor. */
const ROLLOUT_SECONDS = 900;

export interface Leased extends Lease {
  expires?: number;
}

export const leasesIn = (claims: readonly Claim[]): Leased[] =>
  claims.flatMap(
    ({ made }) => made?.entries?.flatMap(({ lease, expires }) => (lease ? { ...lease, expires } : [])) ?? [],
  );

const lessors = new WeakMap<DeclaredGenerator, DeclaredStore[]>();

/** A generator's references resolve beside the Secret, whatever namespace they name. */
const withoutNamespace = (found: Credential): Credential =>
  found instanceof Reference ? new (found.constructor as typeof Reference)({ ...found, namespace: undefined }) : found;

/** The logins of these generators, as stores. */
export const lessorsOf = (generators: readonly DeclaredGenerator[]): DeclaredStore[] =>
  generators.flatMap((declared) =>
    cached(lessors, declared, (): DeclaredStore[] => {
      const provider = generatorOf(declared).lessorOf?.(declared.spec);
      const name = declared.kind;
      if (!provider) return [];
      const config = mapReferences(provider.config, withoutNamespace);
      return [{ resource: name, kind: "ClusterSecretStore", name, provider: { ...provider, config }, settings: {} }];
    }),
  );

/** Those that a host must keep for a delete. */
export const lessorsToKeep = (generators: readonly DeclaredGenerator[]): DeclaredStore[] =>
  lessorsOf(generators.filter((one) => generatorOf(one).isLeasing?.(one.spec)));

export class Lessors {
  constructor(
    private readonly stores: readonly DeclaredStore[],
    private readonly logins: Logins,
    private readonly namespace: string,
  ) {}

  /** Each login to the lease's server is tried in turn. */
  private async ask<T>({ server }: Lease, request: (leases: Leases) => Promise<T>): Promise<T> {
    let failure = invalid(`nothing that is declared logs in to ${server}`, "Revoke it there");
    for (const store of this.stores.filter(({ provider }) => valueAt(provider.config, ["server"]) === server)) {
      try {
        const { leases } = await this.logins.reader(store, this.namespace);
        if (leases) return await request(leases);
      } catch (error) {
        failure = asFault(error);
      }
    }
    throw failure;
  }

  /** The entry after a renewal. Undefined where that gives under half a term, so that a new credential is due. */
  async renew(entry: GeneratedEntry): Promise<GeneratedEntry | undefined> {
    const [{ lease }, now] = [entry, Date.now()];
    if (!lease) return undefined;
    const granted = await this.ask(lease, (leases) => leases.setTerm(lease.id, lease.seconds)).catch(() => undefined);
    const expires = Math.min(now + (granted ?? 0) * 1000, lease.endsBy ?? Infinity);
    if (expires - now <= lease.seconds * 500) return undefined;
    return { ...entry, expires, renew: Math.round((now + expires) / 2), asked: entry.asked && now };
  }

  /** Never fails, as a lease also ends by itself. Gives a warning for each that could not be ended. */
  async end(all: Leased[], when: "now" | "after a rollout"): Promise<string[]> {
    const left = ({ expires = Infinity }: Leased): number => (expires - Date.now()) / 1000;
    const outcomes = all
      .filter((lease) => left(lease) > (when === "now" ? 0 : ROLLOUT_SECONDS))
      .map((lease) =>
        this.ask<unknown>(lease, (leases) =>
          when === "now" ? leases.revoke(lease.id) : leases.setTerm(lease.id, ROLLOUT_SECONDS),
        ).then(
          () => [],
          (error: unknown) => [`the lease ${lease.id} lasts until it expires, as ${asFault(error).details.cause}`],
        ),
      );
    return (await Promise.all(outcomes)).flat();
  }
}
