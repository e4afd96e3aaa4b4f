// What kustomization.yaml files say about a manifest: whether it is a patch, and which of its fields they may change.
// Nothing is built here. `-k` runs the real kustomize.
import { dirname, resolve } from "node:path";
import { Regexp } from "../content/go/regexp.js";
import { cached } from "../schema/lazy.js";
import { type Path, valueAt } from "../schema/parse.js";
import { isPlainObject } from "../schema/shapes.js";
import { documentsOf } from "./documents.js";
import { fileAt, type SourceFile } from "./files.js";

type Fields = Record<string, unknown>;

/** An edit of the objects that `target` selects. An empty path stands for the whole object. */
export interface Change {
  target: Fields;
  paths: Path[];
}

/** One outermost kustomization that includes a manifest. */
export interface Build {
  folder: string;
  namespace?: string;
  /** The name prefixes and suffixes on the way to the manifest. */
  affixes: string;
  changes: Change[];
}

const listAt = (value: unknown, ...path: string[]): unknown[] => [valueAt(value, path) ?? []].flat();
const textsAt = (value: unknown, field: string): string[] =>
  listAt(value, field).filter((one) => typeof one === "string");
const objectsOf = (file: SourceFile): Fields[] => documentsOf(file).found.map(({ content }) => content);
const fieldsAt = (value: unknown, ...path: string[]): Fields => listAt(value, ...path).find(isPlainObject) ?? {};

/** A list in a custom resource is replaced whole. */
const leavesOf = (value: unknown, path: Path): Path[] =>
  isPlainObject(value) && !("$patch" in value) && Object.keys(value).length > 0
    ? Object.entries(value).flatMap(([key, item]) => leavesOf(item, [...path, key]))
    : [path];

/** An operation on one item of a list can move the others, so it counts for the whole list unless it replaces. */
function pathOfOperation({ op, path }: Fields): Path {
  const steps = String(path)
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  return op !== "replace" && /^(\d+|-)$/.test(steps.at(-1) ?? "") ? steps.slice(0, -1) : steps;
}

/** `patch` is the text of a patch, or its path. */
function changesOfPatch(folder: string, patch: string, isPath: boolean, target?: Fields): Change[] {
  const file = isPath
    ? fileAt(resolve(folder, patch), true)
    : { name: "", isFound: true, bytes: () => Buffer.from(patch) };
  const objects = objectsOf(file);
  // A patch that we cannot read may do anything.
  if (objects.length === 0) return [{ target: target ?? {}, paths: [[]] }];
  return objects.map((object) => {
    if ("op" in object) return { target: target ?? {}, paths: [pathOfOperation(object)] };
    const { apiVersion: _, kind, metadata, ...rest } = object;
    const edits = Object.entries(rest).flatMap(([key, value]) => (key === "$patch" ? [[]] : leavesOf(value, [key])));
    return { target: target ?? { kind, name: fieldsAt(metadata).name }, paths: edits };
  });
}

function changesOfReplacements(folder: string, entry: unknown): Change[] {
  const { path } = fieldsAt(entry);
  const replacements = typeof path === "string" ? objectsOf(fileAt(resolve(folder, path), true)) : [entry];
  return replacements
    .flatMap((one) => listAt(one, "targets"))
    .map((one) => ({
      target: fieldsAt(one, "select"),
      // What follows a selector in brackets or a wildcard is not known.
      paths: textsAt(one, "fieldPaths").map((field) => field.replace(/\.?[[*].*/, "").split(".")),
    }));
}

/** The changes of a kustomization, or of the spec of a Flux Kustomization. */
export function changesOf(content: Fields, folder: string): Change[] {
  const patches = [
    ...listAt(content, "patches"),
    ...listAt(content, "patchesJson6902"),
    ...listAt(content, "patchesStrategicMerge"),
  ];
  return [
    ...patches.flatMap((entry) => {
      if (typeof entry === "string") return changesOfPatch(folder, entry, !entry.includes("\n"));
      const { path, patch, target } = fieldsAt(entry);
      return changesOfPatch(
        folder,
        String(path ?? patch),
        path !== undefined,
        isPlainObject(target) ? target : undefined,
      );
    }),
    ...listAt(content, "replacements").flatMap((entry) => changesOfReplacements(folder, entry)),
    ...(listAt(content, "transformers").length > 0 ? [{ target: {}, paths: [[]] }] : []),
  ];
}

/** kustomize takes each of these as an expression for the whole word. */
function selects(pattern: unknown, word: unknown): boolean {
  try {
    return pattern === undefined || pattern === word || Regexp.ofText(`^(?:${pattern})$`).testText(String(word));
  } catch {
    return true;
  }
}

/** The paths in the object that the changes may edit. A name that has gained affixes is not known, so any may match. */
export function changedPaths(
  { changes, affixes }: Pick<Build, "changes" | "affixes">,
  { kind, metadata }: Fields,
): Path[] {
  return changes
    .filter(
      ({ target }) => selects(target.kind, kind) && (affixes !== "" || selects(target.name, fieldsAt(metadata).name)),
    )
    .flatMap(({ paths }) => paths);
}

class Kustomization {
  readonly folder: string;
  private parsed?: Fields;
  private allChanges?: Change[];

  constructor(readonly file: SourceFile) {
    this.folder = dirname(resolve(file.name));
  }

  get content(): Fields {
    this.parsed ??= objectsOf(this.file)[0] ?? {};
    return this.parsed;
  }

  pathsAt(...fields: string[]): string[] {
    const entries = fields.flatMap((field) => listAt(this.content, field));
    return entries.map((entry) => resolve(this.folder, String(isPlainObject(entry) ? entry.path : entry)));
  }

  /** A component's changes reach all that the kustomization which uses it holds. */
  changes(all: ReadonlyMap<string, Kustomization>): Change[] {
    if (this.allChanges) return this.allChanges;
    this.allChanges = changesOf(this.content, this.folder);
    for (const folder of this.pathsAt("components")) this.allChanges.push(...(all.get(folder)?.changes(all) ?? []));
    return this.allChanges;
  }
}

export const isKustomization = ({ name }: Pick<SourceFile, "name">): boolean =>
  /(^|[/\\])(kustomization\.ya?ml|Kustomization)$/.test(name);

export class Kustomizations {
  private readonly byFolder = new Map<string, Kustomization>();
  /** The kustomizations whose text holds each path. Only those that hold the path of an ESO manifest are ever parsed. */
  private readonly mentions = new Map<string, Set<Kustomization>>();
  private readonly builds = new Map<string, Build[]>();

  add(file: SourceFile, text: string): void {
    const one = new Kustomization(file);
    this.byFolder.set(one.folder, one);
    for (const [, quoted, bare] of text.matchAll(
      /(?:^\s*-|\bpath:|[[,])\s*(?:["']([^"'\n]+)["']|([^\s,\]:#]+(?: [^\s,\]:#]+)*)(?![^\s,\]]))/gm,
    ))
      cached(this.mentions, resolve(one.folder, quoted ?? bare ?? ""), () => new Set()).add(one);
  }

  private listing(path: string, ...fields: string[]): Kustomization[] {
    return [...(this.mentions.get(path) ?? [])].filter((one) => one.pathsAt(...fields).includes(path));
  }

  /** Whether the file lies beside a kustomization, and none includes it. */
  isUnlisted({ name }: SourceFile): boolean {
    return this.byFolder.has(dirname(resolve(name))) && this.buildsOf(name).length === 0;
  }

  isPatch({ name }: SourceFile): boolean {
    const path = resolve(name);
    return (
      this.listing(path, "patches", "patchesStrategicMerge").length > 0 && this.listing(path, "resources").length === 0
    );
  }

  /** None for a file or folder that no kustomization includes. */
  buildsOf(name: string): Build[] {
    const path = resolve(name);
    if (this.builds.has(path)) return this.builds.get(path) ?? [];
    // Kustomizations that include each other end here.
    this.builds.set(path, []);
    const builds = this.listing(path, "resources", "bases", "components").flatMap((parent) => {
      const { folder, content } = parent;
      const outer = this.buildsOf(folder);
      return (outer.length > 0 ? outer : [{ folder, affixes: "", changes: [] } as Build]).map((build) => ({
        folder: build.folder,
        namespace: build.namespace ?? textsAt(content, "namespace")[0],
        affixes: [build.affixes, ...textsAt(content, "namePrefix"), ...textsAt(content, "nameSuffix")].join(""),
        changes: [...build.changes, ...parent.changes(this.byFolder)],
      }));
    });
    this.builds.set(path, builds);
    return builds;
  }
}
