// Rendered manifests on disk. Every step is synchronous, so the steps of many resources cannot interleave.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { dynamic } from "@pulumi/pulumi";
import { folderOf, RENDERED_MARK, STAGES } from "../core/schema/gitops.js";
import { checkFormat, plainError, UNKNOWN_INPUT } from "./state.js";

interface Inputs {
  format: number;
  directory: string;
  /** Each file's text, by its path in the directory. */
  files: Record<string, string>;
}

interface State extends Omit<Inputs, "files"> {
  paths: string[];
}

const INDEX = "kustomization.yaml";

/** What this run declares. Pulumi deletes last, so a file that only changed its resource is known by then. */
const declared = new Set<string>();

/** Git may have turned the line ends. */
const textOf = (path: string): string | undefined =>
  existsSync(path)
    ? readFileSync(path, "utf8")
        .replace(/^\ufeff/, "")
        .replaceAll("\r\n", "\n")
    : undefined;
const isOurs = (path: string): boolean => textOf(path)?.startsWith(RENDERED_MARK) === true;

function put(path: string, text: string): void {
  if (textOf(path) === text) return;
  if (existsSync(path) && !isOurs(path))
    throw plainError(`"${path}" was not rendered by us. Move it away, or render into another directory.`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.tmp`, text);
  renameSync(`${path}.tmp`, path);
}

const indexOf = (names: string[]): string =>
  `${RENDERED_MARK}apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:${names.map((name) => `\n  - ${name}`).join("") || " []"}\n`;

/** Each kustomization.yaml and what it should say. None once no manifest of ours is left. */
function indexes(directory: string): Map<string, string | undefined> {
  const folders = STAGES.map(folderOf);
  const listed = folders.map((folder) => {
    const path = join(directory, folder);
    const names = existsSync(path) ? readdirSync(path).sort() : [];
    return names.filter((name) => name !== INDEX && name.endsWith(".yaml") && isOurs(join(path, name)));
  });
  const isUsed = listed.some((names) => names.length > 0);
  const all = [...folders.map((folder, index) => [folder, listed[index] ?? []] as const), ["", folders] as const];
  return new Map(all.map(([folder, names]) => [join(directory, folder, INDEX), isUsed ? indexOf(names) : undefined]));
}

function reindex(directory: string): void {
  for (const [path, text] of indexes(directory)) {
    if (text !== undefined) put(path, text);
    else if (isOurs(path)) {
      rmSync(path);
      if (readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
    }
  }
}

function removeStale({ directory, paths }: State): void {
  for (const path of paths.map((one) => resolve(directory, one))) if (!declared.has(path) && isOurs(path)) rmSync(path);
  reindex(directory);
}

function write({ format, directory, files }: Inputs): State {
  for (const [path, text] of Object.entries(files)) put(join(directory, path), text);
  reindex(directory);
  return { format, directory, paths: Object.keys(files).sort() };
}

const isKnown = ({ directory, files }: Inputs): boolean => directory !== UNKNOWN_INPUT && typeof files === "object";

export const files: dynamic.ResourceProvider = {
  async check(_, inputs: Inputs) {
    for (const path of isKnown(inputs) ? Object.keys(inputs.files) : []) declared.add(resolve(inputs.directory, path));
    return { inputs };
  },

  async diff(_, olds: State, news: Inputs) {
    checkFormat(olds);
    if (!isKnown(news)) return { changes: true };
    const wanted = Object.entries(news.files).map(([path, text]) => [join(news.directory, path), text] as const);
    const hasMoved = olds.directory !== news.directory || olds.paths.join() !== Object.keys(news.files).sort().join();
    const differs = ([path, text]: readonly [string, string | undefined]): boolean =>
      text !== undefined && textOf(path) !== text;
    return { changes: hasMoved || wanted.some(differs) || [...indexes(news.directory)].some(differs) };
  },

  create: async (inputs: Inputs) => ({ id: "files", outs: write(inputs) }),

  async update(_, olds: State, news: Inputs) {
    const outs = write(news);
    removeStale(olds);
    return { outs };
  },

  async delete(_, state: State) {
    checkFormat(state);
    removeStale(state);
  },
};
