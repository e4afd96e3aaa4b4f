// An item's fields and files, whether Connect or the SDK gave it.
import { type Bytes, fromText, toText } from "../../content/go/bytes.js";
import { Dict } from "../../content/go/values.js";
import type { Values } from "../../content/keys.js";
import { quote } from "../../schema/errors.js";
import type { Find, RemoteRef } from "../../schema/external-secret.js";
import type { RemoteKey } from "../backend.js";
import { noProperty, onlyOne, valuesOfText } from "../values.js";

export interface Field {
  label: string;
  value: string;
}

export interface File {
  name: string;
  read(): Promise<Bytes>;
}

export interface Item {
  title: string;
  isDocument: boolean;
  fields: Field[];
  files: File[];
}

export interface Listed {
  id: string;
  title: string;
  tags?: string[];
}

export const isId = (key: string): boolean => /^[\da-z]{26}$/.test(key);

/** An item or a vault, by its id or its title. */
export const named = <T extends Listed>(all: T[], key: string, what: string): T | undefined =>
  all.find(({ id }) => id === key) ??
  onlyOne(
    all.filter(({ title }) => title === key),
    `${what} with the title ${quote(key)}`,
    "Rename all but one, or name it by its id",
  );

export const hasTagsOf = ({ tags = {} }: Find, item: Listed): boolean =>
  Object.keys(tags).every((tag) => item.tags?.includes(tag));

const fieldOf = ({ title, fields }: Item, label: string): Field | undefined =>
  onlyOne(
    fields.filter((field) => field.label === label),
    `fields with the label ${quote(label)} in ${quote(title)}`,
  );

function placeOf({ isDocument }: Item, { property = "" }: RemoteRef): { isFile: boolean; name: string } {
  const [, prefix, name = ""] = /^(?:(field|file)\/)?(.*)$/s.exec(property) ?? [];
  return { isFile: prefix ? prefix === "file" : isDocument, name };
}

/** Throws if any two fields share a label, as ESO does. */
const allFields = (item: Item): Field[] => item.fields.map(({ label }) => fieldOf(item, label) as Field);

/** For a `find`, which treats the two alike. */
export const fieldsAsFiles = (item: Item): File[] =>
  allFields(item).map(({ label, value }) => ({ name: label, read: async () => fromText(value) }));

export async function readItem(item: Item, ref: RemoteRef): Promise<Bytes> {
  const { isFile, name } = placeOf(item, ref);
  const [files, labels] = [item.files.map((file) => file.name), item.fields.map((field) => field.label)];
  if (isFile) return (item.files.find((file) => !name || file.name === name) ?? noProperty(ref, files)).read();
  const label = name || "password";
  return fromText((fieldOf(item, label) ?? noProperty({ ...ref, property: label }, labels)).value);
}

export async function extractItem(item: Item, ref: RemoteRef): Promise<Values> {
  const { isFile, name } = placeOf(item, ref);
  if (!isFile) {
    const fields = allFields({ ...item, fields: item.fields.filter(({ label }) => !name || label === name) });
    return valuesOfText(fields.map(({ label, value }) => [label, value]));
  }
  const files = item.files.filter((file) => !name || file.name === name);
  return new Map(await Promise.all(files.map(async (file) => [fromText(file.name), await file.read()] as const)));
}

/** The new value of each field that changes, or undefined for one that goes. */
export type Edits = Map<string, string | undefined>;

export interface Editor {
  /** Undefined where the item is still to be made. */
  item?: Item;
  /** Whether it holds something beside its fields and files. */
  hasNotes?: boolean;
  lacksTags: boolean;
  save(edits: Edits): Promise<void>;
  remove(): Promise<void>;
}

/** Applies the edits to the manager's own fields, so that all that we do not know of stays. */
export function edited<F extends { value?: string }>(
  fields: F[],
  edits: Edits,
  labelOf: (field: F) => string,
  create: (label: string) => F,
): F[] {
  const added = [...edits.keys()].filter((label) => !fields.some((field) => labelOf(field) === label)).map(create);
  return [...fields, ...added].flatMap((field) => {
    if (!edits.has(labelOf(field))) return [field];
    const value = edits.get(labelOf(field));
    return value === undefined ? [] : [{ ...field, value }];
  });
}

export function remoteKeyOf({ item, hasNotes, lacksTags, save, remove }: Editor): RemoteKey {
  // 1Password gives each item the empty fields of its category, which nobody wrote.
  const filled = (item?.fields ?? []).filter(({ value }) => value !== "");
  const current = new Dict(valuesOfText(filled.map(({ label, value }) => [label, value])));
  const write = async (next: Dict): Promise<void> => {
    const edits: Edits = new Map();
    for (const name of new Set([...current.keys(), ...next.keys()])) {
      const [label, value] = [toText(name), next.get(name) as Bytes | undefined];
      if (value === current.get(name)) continue;
      // Of two fields with one label we cannot tell which is meant. A delete takes both.
      if (item && value !== undefined) fieldOf(item, label);
      edits.set(label, value === undefined ? undefined : toText(value));
    }
    if (edits.size > 0) await save(edits);
  };
  return {
    value: item && current,
    lacksMetadata: lacksTags,
    mark: () => save(new Map()),
    write: (next) => write(next as Dict),
    remove: () => (hasNotes || item?.files.length ? write(new Dict()) : remove()),
  };
}

export const lacksTags = (actual: string[] = [], wanted: string[] = actual): boolean =>
  String([...actual].sort()) !== String([...wanted].sort());
