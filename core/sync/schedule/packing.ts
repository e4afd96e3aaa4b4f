// Items as the data of ConfigMaps, and back. A credential or a value that was given as text goes into a Secret instead. Pure.

import { ENGINE_IDENTITY } from "../../backends/kubernetes/index.js";
import { digestOf } from "../../schema/digest.js";
import { invalid } from "../../schema/errors.js";
import { cached } from "../../schema/lazy.js";
import type { Selection } from "../../schema/namespaces.js";
import { type Path, valueAt } from "../../schema/parse.js";
import { AccountReference, InlineCredential, mapReferences, Reference } from "../../schema/references.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Item } from "./items.js";

const FORMAT = 1;
export const [DECLARATIONS, RECORDS] = ["declarations.json", "records.json"];
/** `kubectl apply` copies an object into an annotation, which holds 256 KiB. */
const [MOST_ITEMS, MOST_BYTES] = [250, 120_000];

interface Packed {
  value: unknown;
  /** The places in `value` that hold more than JSON. */
  marks?: [Path, "reference" | "account" | "text" | "engine"][];
}

interface Declarations {
  format: number;
  /** Which part of its input this is, and how many there are. */
  part: number;
  of: number;
  stores: Packed[];
  selections: Selection[];
  items: {
    id: string;
    owner: Omit<Item["owner"], "selection"> & { selection?: number };
    declared: Packed;
    stores: number[];
    selection?: number;
  }[];
}

export interface Part {
  items: Item[];
  data: Record<string, string>;
  /** For its Secret. */
  texts: Map<string, string>;
}

/** It names the store as well, so that a Secret and a ConfigMap of two deployments cannot send a credential astray. */
const keyOfText = (value: unknown, path: Path): string => digestOf([value, path]);

function pack(given: unknown, texts: Map<string, string>): Packed {
  const [marks, found] = [[] as NonNullable<Packed["marks"]>, [] as [Path, string][]];
  const value = mapReferences(given, (one, path) => {
    if (one instanceof Reference) {
      marks.push([path, one instanceof AccountReference ? "account" : "reference"]);
      return { ...one };
    }
    const isEngine = one.reveal() === ENGINE_IDENTITY;
    marks.push([path, isEngine ? "engine" : "text"]);
    if (!isEngine) found.push([path, one.reveal()]);
    return null;
  });
  for (const [path, text] of found) texts.set(keyOfText(value, path), text);
  return { value, marks: marks.length > 0 ? marks : undefined };
}

function unpack<T>({ value, marks = [] }: Packed, textAt: (key: string) => string): T {
  const revived = marks.map(([path, kind]) => {
    if (kind === "text" || kind === "engine")
      return new InlineCredential(kind === "text" ? textAt(keyOfText(value, path)) : ENGINE_IDENTITY);
    return new (kind === "account" ? AccountReference : Reference)(valueAt(value, path) as Reference);
  });
  for (const [index, [path]] of marks.entries())
    (valueAt(value, path.slice(0, -1)) as Record<PropertyKey, unknown>)[path.at(-1) ?? ""] = revived[index];
  return value as T;
}

/** What changes with each sync is apart from the declarations, so that it is no reason to write them. */
export const recordsOf = (items: Item[]): string =>
  JSON.stringify(items.map(({ id, recorded, parts }) => ({ id, recorded, parts })));

function partOf(items: Item[], part: number, { length: of }: Item[][]): Part {
  const [texts, stores, selections] = [
    new Map<string, string>(),
    new Map<DeclaredStore, number>(),
    new Map<Selection, number>(),
  ];
  const numbered = (selection?: Selection): number | undefined =>
    selection && cached(selections, selection, () => selections.size);
  const packed = items.map(({ id, owner, declared, ...item }) => ({
    id,
    owner: { id: owner.id, stack: owner.stack, resource: owner.resource, selection: numbered(owner.selection) },
    declared: pack(declared, texts),
    stores: item.stores.map((store) => cached(stores, store, () => stores.size)),
    selection: numbered(item.selection),
  }));
  const declarations: Declarations = {
    format: FORMAT,
    part,
    of,
    stores: [...stores.keys()].map((store) => pack(store, texts)),
    selections: [...selections.keys()],
    items: packed,
  };
  return { items, texts, data: { [DECLARATIONS]: JSON.stringify(declarations), [RECORDS]: recordsOf(items) } };
}

export function partsOf(items: Item[]): Part[] {
  const groups: Item[][] = [];
  let bytes = Infinity;
  for (const item of items) {
    const size = JSON.stringify([item.declared, item.owner.id, item.owner.resource]).length;
    if (bytes + size > MOST_BYTES || groups.at(-1)?.length === MOST_ITEMS) [groups[groups.length], bytes] = [[], 0];
    groups.at(-1)?.push(item);
    bytes += size;
  }
  return groups.map(partOf);
}

export interface Unpacked extends Pick<Declarations, "part" | "of"> {
  hasTexts: boolean;
  /** Call it once. Equal stores become one through `known`, so that they log in once. */
  items(textAt: (key: string) => string, known?: Map<string, DeclaredStore>): Item[];
}

export function unpacked(data: Record<string, string> = {}): Unpacked {
  const { format, part, of, stores, selections, items } = JSON.parse(data[DECLARATIONS] ?? "{}") as Declarations;
  if (format !== FORMAT)
    throw invalid(
      "the schedule's input is of a newer release, or damaged",
      "Use the image of the release that deploys, and deploy again",
    );
  const hasText = ({ marks = [] }: Packed): boolean => marks.some(([, kind]) => kind === "text");
  return {
    part,
    of,
    hasTexts: [...stores, ...items.map(({ declared }) => declared)].some(hasText),
    items(textAt, known = new Map()) {
      const records = JSON.parse(data[RECORDS] ?? "[]") as Partial<Item>[];
      const shared = stores.map((one) => {
        const texts = one.marks?.flatMap(([path, kind]) => (kind === "text" ? textAt(keyOfText(one.value, path)) : []));
        return cached(known, JSON.stringify([one, texts]), () => unpack<DeclaredStore>(one, textAt));
      });
      return items.map(({ id, owner, declared, stores, selection }, index) => ({
        ...(records[index]?.id === id && records[index]),
        id,
        owner: { ...owner, selection: selections[owner.selection ?? -1] },
        declared: unpack(declared, textAt),
        stores: stores.map((one) => shared[one] as DeclaredStore),
        selection: selections[selection ?? -1],
      }));
    },
  };
}
