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
import type { Evidence, Identity } from "../../core/engine/seam.js";
import { digestOf } from "../../core/schema/digest.js";
import { FLUX_FILE, folderOf, kustomizationOf, RENDERED_MARK, STAGES } from "../../core/schema/gitops.js";
import type { Handlers } from "../deletes/safe-deletes.js";
import { plainError, UNKNOWN_INPUT } from "../state/format.js";

export interface Inputs {
  format: number;
  directory: string;
  /** Each file's text, by its path in the directory. */
  files: Record<string, string>;
}

export interface State extends Omit<Inputs, "files"> {
  paths: string[];
}

const INDEX = "kustomization.yaml";

export const identityOfFile = (directory: string, path: string): Identity => ({
  kind: "File",
  name: resolve(directory, path),
});

/** Git may have turned the line ends. */
export const textOf = (path: string): string | undefined =>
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

/** Each kustomization.yaml and what it should say. None once no manifest of ours is left. */
function indexes(directory: string): Map<string, string | undefined> {
  const folders = STAGES.map(folderOf);
  const listed = folders.map((folder) => {
    const path = join(directory, folder);
    const names = existsSync(path) ? readdirSync(path).sort() : [];
    return names.filter((name) => name !== INDEX && name.endsWith(".yaml") && isOurs(join(path, name)));
  });
  // A cluster's own Kustomization takes the root. With ESO's kinds in it, its dry run would fail before ESO is there.
  const isFlux = isOurs(join(directory, FLUX_FILE));
  const isUsed = isFlux || listed.some((names) => names.length > 0);
  const all = [
    ...folders.map((folder, index) => [folder, listed[index] ?? []] as const),
    ["", isFlux ? [FLUX_FILE] : folders] as const,
  ];
  return new Map(
    all.map(([folder, names]) => [join(directory, folder, INDEX), isUsed ? kustomizationOf(names) : undefined]),
  );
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

async function removeUndeclared({ directory, paths }: State, evidence: Evidence): Promise<void> {
  const { mayGo } = await import("./destroy-and-refresh.js");
  for (const path of paths.filter((one) => isOurs(join(directory, one))))
    if (mayGo(identityOfFile(directory, path), `"${join(directory, path)}"`, evidence)) rmSync(join(directory, path));
  reindex(directory);
}

function write({ format, directory, files }: Inputs): State {
  if (!files) throw plainError("An input is not known, as what it comes from failed or was skipped.");
  for (const [path, text] of Object.entries(files)) put(join(directory, path), text);
  reindex(directory);
  return { format, directory, paths: Object.keys(files).sort() };
}

const isKnown = ({ directory, files }: Inputs): boolean => directory !== UNKNOWN_INPUT && typeof files === "object";

function lostPaths(olds: State, directory: string, paths: string[]): string[] {
  const staying = new Set(paths.map((path) => resolve(directory, path)));
  return olds.paths.filter((path) => !staying.has(resolve(olds.directory, path)));
}

export const files: Handlers<Inputs, State> = {
  identityOf: (_, { directory, paths }) => digestOf([directory, paths]),
  leftBy: (olds, { directory, paths }) => ({ ...olds, paths: lostPaths(olds, directory, paths) }),

  async diff(_, olds, news) {
    if (!isKnown(news)) return { changes: true };
    const paths = Object.keys(news.files).sort();

    const wanted = Object.entries(news.files).map(([path, text]) => [join(news.directory, path), text] as const);
    const hasMoved = olds.directory !== news.directory || olds.paths.join() !== paths.join();
    const differs = ([path, text]: readonly [string, string | undefined]): boolean =>
      text !== undefined && textOf(path) !== text;
    return {
      changes: hasMoved || wanted.some(differs) || [...indexes(news.directory)].some(differs),
      // A file that this resource loses may be another's by the end of the run, and only a delete comes that late.
      replaces: lostPaths(olds, news.directory, paths).length > 0 ? ["files"] : [],
    };
  },

  create: async (inputs) => ({ id: "files", outs: write(inputs) }),
  update: async (_, __, news) => ({ outs: write(news) }),
  remove: async (_, state, evidence) => removeUndeclared(state, evidence),
};
