// Finds and reads the files that hold manifests.
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { codeOf, type Fault, invalid, within } from "../schema/errors.js";
import { decodeText } from "../schema/text-file.js";

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

export interface SourceFile {
  name: string;
  /** It was found in a directory, where files of other sorts may lie too. */
  isFound?: boolean;
  /** It is the output of a program, and has no folder around it. */
  isStream?: boolean;
  bytes(): Buffer;
}

export const tooLarge = (): Fault => invalid("it is larger than 32 MiB", "Split it into several files");

export const textOf = ({ name, bytes }: SourceFile): string =>
  within({ location: { file: name } }, () => decodeText(bytes()).replace(/\r\n?/g, "\n"));

function onDisk<T>(file: string, work: () => T): T {
  return within({ location: { file } }, () => {
    try {
      return work();
    } catch (error) {
      throw codeOf(error) ? invalid(`it cannot be read (${codeOf(error)})`, "Check the path") : error;
    }
  });
}

export function fileAt(name: string, isFound = false): SourceFile {
  const read = (): Buffer => {
    if (statSync(name).size > MAX_FILE_BYTES) throw tooLarge();
    return readFileSync(name);
  };
  return { name, isFound, bytes: () => onDisk(name, read) };
}

const MANIFEST_NAME = /\.(ya?ml|json)$|^Kustomization$/i;

/** Hidden folders are passed over, which also skips the copies inside a mounted ConfigMap. */
function below(root: string, isExcluded: (path: string) => boolean): SourceFile[] {
  const [files, links, seen] = [[] as SourceFile[], [] as string[], new Set<string>()];
  const walk = (folder: string, real: string): void => {
    if (seen.size === seen.add(real).size) return;
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const entry of entries) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith(".") || entry.name === "node_modules" || isExcluded(path)) continue;
      const target = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
      if (entry.isDirectory()) walk(path, join(real, entry.name));
      else if (target?.isDirectory()) links.push(path);
      else if (MANIFEST_NAME.test(entry.name)) files.push(fileAt(path, true));
    }
  };
  walk(root, realpathSync(root));
  // Links come last, so that a folder is known by its own path where it has one.
  for (const link of links) walk(link, realpathSync(link));
  return files;
}

/** As in .gitignore, a glob without a slash matches a name at any depth. One with a slash starts at `root` or here. */
function matcherOf(globs: string[], root: string): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  const picomatch = require("picomatch") as typeof import("picomatch");
  const anchored = globs
    .map((glob) => glob.replace(/\/$/, ""))
    .map((glob) => (glob.includes("/") ? glob : `**/${glob}`));
  const matches = picomatch(
    anchored.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  );
  return (path) =>
    [path, relative(root, path), relative("", path)].some((one) => one && matches(one.replaceAll(sep, "/")));
}

/** A file, or every .yaml, .yml and .json file below a directory. */
export function filesAt(path: string, exclude: string[] = []): SourceFile[] {
  return onDisk(path, () => {
    const isExcluded = matcherOf(exclude, path);
    if (!statSync(path).isDirectory()) return isExcluded(path) ? [] : [fileAt(path)];
    const files = below(path, isExcluded);
    if (files.length + exclude.length === 0) throw invalid("it holds no .yaml, .yml or .json file", "Check the path");
    return files;
  });
}
