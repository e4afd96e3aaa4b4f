// Finds and reads the files that hold manifests.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { codeOf, type Fault, invalid, within } from "../../core/schema/errors.js";
import { decodeText } from "../../core/schema/text-file.js";

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

export interface SourceFile {
  name: string;
  /** It was found in a directory, where files of other sorts may lie too. */
  isFound?: boolean;
  read(): string;
}

export const tooLarge = (): Fault => invalid("it is larger than 32 MiB", "Split it into several files");

function onDisk<T>(name: string, work: () => T): T {
  return within({ resource: name }, () => {
    try {
      return work();
    } catch (error) {
      throw codeOf(error) ? invalid(`it cannot be read (${codeOf(error)})`, "Check the path") : error;
    }
  });
}

function fileAt(name: string, isFound = false): SourceFile {
  const read = (): string => {
    if (statSync(name).size > MAX_FILE_BYTES) throw tooLarge();
    return decodeText(readFileSync(name));
  };
  return { name, isFound, read: () => onDisk(name, read) };
}

/** Hidden folders are passed over, which also skips the copies inside a mounted ConfigMap. */
function below(folder: string): SourceFile[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(
    ({ name }) => !name.startsWith(".") && name !== "node_modules",
  );
  return entries
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? below(path) : /\.(ya?ml|json)$/i.test(entry.name) ? [fileAt(path, true)] : [];
    });
}

/** A file, or every .yaml, .yml and .json file below a directory. */
export function filesAt(path: string): SourceFile[] {
  return onDisk(path, () => {
    const files = statSync(path).isDirectory() ? below(path) : [fileAt(path)];
    if (files.length === 0) throw invalid("it holds no .yaml, .yml or .json file", "Check the path");
    return files;
  });
}
