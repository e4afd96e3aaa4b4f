// A folder for Flux may hold only Kustomizations, which name the folders that hold the rest.
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { documentsOf } from "../core/manifests/documents.js";
import { type SourceFile, textOf } from "../core/manifests/files.js";
import { quote } from "../core/schema/errors.js";
import { valueAt } from "../core/schema/parse.js";
import { warn } from "./command.js";

const GROUP = "kustomize.toolkit.fluxcd.io/";
const CHANGES = ["patches", "postBuild", "targetNamespace", "components", "namePrefix", "nameSuffix", "commonMetadata"];

/** Flux's paths start at the repository's root, which is the nearest folder above that has this one. */
function below(folder: string, path: string): string | undefined {
  if (existsSync(join(folder, path))) return join(folder, path);
  return dirname(folder) === folder || existsSync(join(folder, ".git")) ? undefined : below(dirname(folder), path);
}

/** The folders that Flux would apply as they stand. `built` came from `folder`. */
export function foldersOfFlux(built: SourceFile, folder: string): string[] {
  if (!textOf(built).includes(GROUP)) return [];
  return documentsOf(built).found.flatMap(({ content }) => {
    if (content.kind !== "Kustomization" || !String(content.apiVersion).startsWith(GROUP)) return [];
    const path = String(valueAt(content, ["spec", "path"]) ?? ".");
    const change = CHANGES.find((field) => valueAt(content, ["spec", field]) !== undefined);
    // The root of a source may be that of another repository.
    const found = resolve("/", path) === "/" ? undefined : below(resolve(folder), path);
    if (found && !change) return relative("", found) || ".";
    const why = change
      ? `it has ${change}. Pipe \`flux build kustomization\` into -f -`
      : `${quote(path)} is not a folder of this repository`;
    warn(`Flux's Kustomization ${quote(String(valueAt(content, ["metadata", "name"])))} is not followed, as ${why}`);
    return [];
  });
}
