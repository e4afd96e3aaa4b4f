// Reads everything that one Secret is made from.

import type { Effect, Reader } from "../../backends/backend.js";
import { Absent } from "../../backends/values.js";
import type { Fetched, TemplateSource } from "../../content/content.js";
import { fromBuffer, fromText } from "../../content/go/bytes.js";
import type { Values } from "../../content/keys.js";
import { inOrder } from "../../net/pool.js";
import { asFault, Fault, invalid, within } from "../../schema/errors.js";
import {
  type DataFromEntry,
  type RemoteRef,
  type StoreRef,
  storesUsedBy,
  type TemplateFrom,
} from "../../schema/external-secret.js";
import { fieldName } from "../../schema/parse.js";
import type { DeclaredStore } from "../../schema/store.js";
import { checkConditions, remoteUses, type Sourced, storeNamed } from "../sources/admission.js";
import { type ClusterView, readKey } from "../sources/cluster.js";
import type { Logins } from "../sources/logins.js";
import { checkNotEmpty, checkVersion, missingKey } from "./missing.js";

export class Fetcher {
  /** Where a result of the last `fetch` would surprise. */
  warnings: string[] = [];
  private readonly namespace: string;

  constructor(
    private readonly sourced: Sourced,
    private readonly logins: Logins,
    private readonly cluster: ClusterView,
  ) {
    this.namespace = sourced.secret.metadata.namespace;
  }

  private stores(): Set<DeclaredStore> {
    const refs = storesUsedBy(this.sourced.secret);
    return new Set(refs.map(({ ref, field }) => within({ field }, () => storeNamed(this.sourced, ref))));
  }

  /** Checks that each store admits the namespace. */
  async admit(): Promise<void> {
    for (const store of this.stores()) await checkConditions(store, this.namespace, this.cluster);
  }

  async logIn(then?: (reader: Reader) => Promise<void> | undefined): Promise<void> {
    for (const store of this.stores()) {
      await this.logins
        .reader(store, this.namespace)
        .then(then)
        .catch((error: unknown) => {
          throw new Fault({ ...asFault(error).details, field: store.resource });
        });
    }
  }

  /** Also puts to the test a credential that needs no login, which otherwise only the first read would. */
  verifyLogins(): Promise<void> {
    return this.logIn((reader) => reader.verify?.());
  }

  private reader(ref: StoreRef | undefined): Promise<Reader> {
    return this.logins.reader(storeNamed(this.sourced, ref ?? this.sourced.secret.spec.secretStoreRef), this.namespace);
  }

  /** The reads that would change the secret which they read. */
  async effects(): Promise<Effect[]> {
    const effects: Promise<Effect | undefined>[] = [];
    for (const { field, ref, store } of remoteUses(this.sourced.secret.spec)) {
      const { effectOf } = await this.reader(store);
      if (effectOf) effects.push(within({ field }, () => effectOf(ref)));
    }
    return (await inOrder(effects)).flatMap((effect) => effect ?? []);
  }

  /** `entry` names it as `optional` does. */
  private async orMissing<T>(
    entry: string,
    reading: Promise<T | undefined>,
    from: StoreRef | undefined,
    ref?: RemoteRef,
  ): Promise<T | undefined> {
    const { spec, optional } = this.sourced.secret;
    const isOptional = optional?.includes(entry);
    const found = await reading.catch((error: unknown) => {
      if (!isOptional || !(error instanceof Absent)) throw error;
    });
    if (found !== undefined) return found;
    const [store, reader] = [storeNamed(this.sourced, from ?? spec.secretStoreRef), await this.reader(from)];
    await checkVersion(store, reader, ref);
    if (isOptional) return undefined;
    await checkNotEmpty(store, reader, ref);
    if ((spec.target?.deletionPolicy ?? "Retain") === "Retain") throw missingKey(store, ref);
    return undefined;
  }

  private async many({ extract, find, sourceRef }: DataFromEntry, field: string): Promise<Values | undefined> {
    // A generator's slot is filled later: whether it runs depends on the live Secret.
    if (sourceRef?.generatorRef) return new Map();
    const reader = await this.reader(sourceRef?.storeRef);
    if (extract) return this.orMissing(field, reader.extract(extract), sourceRef?.storeRef, extract);
    if (!reader.find) throw invalid("this secret manager has no find", "Name each key, with data or extract");
    const finding = reader.find(find ?? {}, (text) => this.warnings.push(`${field}: ${text}`));
    const found = await this.orMissing(field, finding, sourceRef?.storeRef);
    // With nothing found, a deletion policy would act, so the store must be shown to look in the right place.
    const { target, secretStoreRef } = this.sourced.secret.spec;
    if (found?.size === 0 && (target?.deletionPolicy ?? "Retain") !== "Retain")
      await checkNotEmpty(storeNamed(this.sourced, sourceRef?.storeRef ?? secretStoreRef), reader);
    return found;
  }

  private async templates({ configMap, secret, literal }: TemplateFrom): Promise<TemplateSource[]> {
    const stored = (
      [
        ["ConfigMap", configMap],
        ["Secret", secret],
      ] as const
    ).flatMap(([kind, ref]) =>
      (ref?.items ?? []).map(async ({ key, templateAs }) => ({
        key: templateAs === "KeysAndValues" ? undefined : key,
        source: fromBuffer(
          await readKey(this.cluster, { kind, namespace: this.namespace, name: ref?.name ?? "" }, key),
        ),
      })),
    );
    return [...(await inOrder(stored)), ...(literal === undefined ? [] : [{ source: fromText(literal) }])];
  }

  async fetch(): Promise<Fetched> {
    const { data = [], dataFrom = [], target } = this.sourced.secret.spec;
    this.warnings = [];
    const many = dataFrom.map((entry, index) => {
      const field = `dataFrom[${index}]`;
      return within({ field }, () => this.many(entry, field));
    });
    const single = data.map(({ secretKey, remoteRef, sourceRef }) =>
      within({ field: fieldName(["data", secretKey]) }, async () => {
        const reading = (await this.reader(sourceRef?.storeRef)).read(remoteRef);
        return this.orMissing(`data.${secretKey}`, reading, sourceRef?.storeRef, remoteRef);
      }),
    );
    const templates = (target?.template?.templateFrom ?? []).map((entry, index) =>
      within({ field: `template.templateFrom[${index}]` }, () => this.templates(entry)),
    );
    await inOrder<unknown>([...many, ...single, ...templates]);
    return {
      dataFrom: await Promise.all(many),
      data: await Promise.all(single),
      templateFrom: await Promise.all(templates),
    };
  }
}
