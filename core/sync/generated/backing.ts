// The backing Secret: the home of generated values in the cluster. It carries no claim, so no host can delete it.

import * as z from "zod";
import type { Values } from "../../content/keys.js";
import { type Objects, retryRaces } from "../../kube/api.js";
import {
  type DataObject,
  dataOf,
  describe,
  idOf,
  type KubeObject,
  type ObjectRef,
  targetOf,
} from "../../kube/objects.js";
import { jsonOf } from "../../net/http.js";
import { Pool } from "../../net/pool.js";
import { digestOf } from "../../schema/digest.js";
import { type Fault, quote } from "../../schema/errors.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import { lazy } from "../../schema/lazy.js";
import { onFirstUse, stemOf } from "../../schema/shapes.js";
import { keptEntriesOf, readClaims, storedClaim } from "../claims/claims.js";
import { conflict } from "../claims/ownership.js";
import { type Change, type Copy, type Home, type StoredValue, storedFacts } from "./value.js";

export const BACKING_ANNOTATION = "pulumi-external-secrets/generated";
/** A type of its own lets people list them, and keeps any declaration from adopting one. */
const TYPE = "pulumi-external-secrets/generated";
const FORMAT = 1;
/** A Secret holds 1 MiB. The earlier values give way before the current ones. */
const MOST_BYTES = 900 * 1024;

/** By field: the key of the backing Secret that holds it. */
const places = z.record(z.string(), z.string());
const record = onFirstUse(() =>
  z.object({
    format: z.number(),
    values: z.array(storedFacts.extend({ at: places, previous: places.optional(), earlier: z.array(places) })),
    copies: z.array(z.object({ claim: storedClaim.optional(), deletedWith: z.string().optional(), at: places })),
  }),
);

interface Contents {
  values: StoredValue[];
  /** Of Secrets whose values could not be told from the text around them, or that were deleted before they were stored. */
  copies: Copy[];
}

export function besideSecret({ namespace, name }: Pick<ObjectRef, "namespace" | "name">, suffix: string): ObjectRef {
  const stem = name.length > 230 ? `${stemOf(name, 215)}-${digestOf(name, 12)}` : name;
  return { kind: "Secret", namespace, name: `${stem}.${suffix}` };
}

export const backingOfSecret = (secret: Pick<ObjectRef, "namespace" | "name">): ObjectRef =>
  besideSecret(secret, "generated");

export const backingOf = (secret: DeclaredSecret): ObjectRef =>
  secret.sharedAs
    ? besideSecret(
        { namespace: secret.generated?.backingNamespace ?? "kube-system", name: secret.sharedAs },
        "generated-shared",
      )
    : backingOfSecret(targetOf(secret));

function decode(ref: ObjectRef, live: DataObject | undefined): Contents {
  if (!live) return { values: [], copies: [] };
  const raw = jsonOf<{ format?: number }>(live.metadata.annotations?.[BACKING_ANNOTATION] ?? "");
  if (Number(raw?.format) > FORMAT)
    throw conflict(`${describe(ref)} was written by a newer release of pulumi-external-secrets`, "Upgrade it");
  const [{ data: parsed }, data] = [record.safeParse(raw), dataOf(live)];
  const damaged = (why: string): Fault =>
    conflict(
      `${describe(ref)} is to hold the generated values, and ${why}`,
      "Restore it, or move it to another name",
      "generate",
    );
  if (!parsed) throw damaged(`it lacks a sound annotation ${BACKING_ANNOTATION}`);
  const fieldsAt = (at: Record<string, string>): Values =>
    new Map(
      Object.entries(at).map(([field, key]) => {
        if (!data.has(key)) throw damaged(`it has lost its key ${quote(key)}`);
        return [field, data.get(key) ?? ""];
      }),
    );
  const isThere = (at: Record<string, string>): boolean => Object.values(at).every((key) => data.has(key));
  return {
    values: parsed.values.map(({ at, previous, earlier, ...facts }) => ({
      ...facts,
      fields: fieldsAt(at),
      previous: previous && fieldsAt(previous),
      // People may take a leaked value out.
      earlier: earlier.filter(isThere).map(fieldsAt),
    })),
    copies: parsed.copies.map(({ at, ...copy }) => ({ ...copy, data: fieldsAt(at) })),
  };
}

/** The keys are named for people: `password`, `password.previous`, and `password.1` for the value before the current one. */
function encode(ref: ObjectRef, live: DataObject | undefined, { values, copies }: Contents): DataObject {
  const data = new Map<string, string>();
  let size = 0;
  const put = (name: string, fields: Values, suffix = ""): Record<string, string> => {
    const at = [...fields].map(([field, value]) => {
      const base = (field === "value" ? name : field === name ? field : `${name}.${field}`).replace(/[^\w.-]/g, "_");
      let key = base.slice(0, 230) + suffix;
      for (let count = 2; data.has(key); count++) key = `${base.slice(0, 230)}-${count}${suffix}`;
      data.set(key, btoa(value));
      size += value.length;
      return [field, key];
    });
    return Object.fromEntries(at);
  };
  const current = values.map(({ fields, previous, ...facts }) => ({
    ...facts,
    at: put(facts.name, fields),
    previous: previous && put(facts.name, previous, ".previous"),
  }));
  const saved = copies.map(({ data: fields, ...copy }) => ({ ...copy, at: put("saved", fields) }));
  const fits = (fields: Values): boolean => size + [...fields.values()].join("").length < MOST_BYTES;
  const all = current.map((one) => ({
    ...one,
    earlier: one.earlier.flatMap((fields, index) => (fits(fields) ? [put(one.name, fields, `.${index + 1}`)] : [])),
  }));
  const text = JSON.stringify(record.parse({ format: FORMAT, values: all, copies: saved }));
  const annotations = { ...live?.metadata.annotations, [BACKING_ANNOTATION]: text };
  const metadata = { name: ref.name, namespace: ref.namespace, ...live?.metadata, annotations };
  return { apiVersion: "v1", kind: "Secret", type: TYPE, metadata, data: Object.fromEntries(data) };
}

export class Backing implements Home {
  readonly name: string;
  values: StoredValue[] = [];
  copies: Copy[] = [];
  private live?: DataObject;
  private readonly writers = new Pool(1);

  constructor(
    private readonly api: Objects,
    readonly ref: ObjectRef,
  ) {
    this.name = describe(ref);
  }

  private take(live: DataObject | undefined): void {
    Object.assign(this, decode(this.ref, live), { live });
  }

  readonly load = lazy(async () => this.take(await this.api.get(this.ref)));

  get isEmpty(): boolean {
    return this.live === undefined;
  }

  valuesFor(): StoredValue[] {
    return this.values;
  }

  /** `edit` gives undefined where nothing is to change. A backing Secret that would be empty is deleted. */
  change(edit: () => Promise<Contents | undefined> | Contents | undefined): Promise<void> {
    const { api, ref } = this;
    return this.writers.run(() =>
      retryRaces(async (isRetry) => {
        await this.load();
        if (isRetry) this.take(await api.get(ref));
        const [next, { live }] = [await edit(), this];
        if (!next) return;
        if (next.values.length + next.copies.length === 0) {
          if (live) await api.remove(ref, live);
          return this.take(undefined);
        }
        const object = encode(ref, live, next);
        this.take(await (live ? api.replace(ref, object) : api.create(ref, object)));
      }),
    );
  }

  update(decide: () => Promise<Change | undefined>): Promise<void> {
    return this.change(async () => {
      const change = await decide();
      if (!change) return undefined;
      const { values = [], moved = [], copy } = change;
      const replaced = [...moved, ...values.map(({ value }) => value.id)];
      const isSuperseded = ({ data }: Copy): boolean => [...data.keys()].some((key) => copy?.data.has(key));
      return {
        values: [...this.values.filter(({ id }) => !replaced.includes(id)), ...values.map(({ value }) => value)],
        copies: [...(copy ? [copy] : []), ...this.copies.filter((one) => !isSuperseded(one))],
      };
    });
  }
}

/** The backing Secrets among these that no claim among them refers to. */
export function unusedBackings(secrets: KubeObject[]): KubeObject[] {
  const used = new Set(
    secrets.flatMap((secret) =>
      readClaims(secret)
        .claims.filter((claim) => keptEntriesOf(claim).length > 0 && !claim.made?.keptIn)
        .map(({ made }) => made?.backing ?? idOf(backingOfSecret(secret.metadata))),
    ),
  );
  return secrets.filter(({ metadata }) => metadata.annotations?.[BACKING_ANNOTATION] && !used.has(idOf(metadata)));
}
