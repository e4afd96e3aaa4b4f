// Pulumi gives a delete only the state of its own resource, after the program has ended. So each process that declares
// something writes down what, and how that went. A record holds names of objects, and no value. It is only added to,
// so that no process undoes another.

import { randomUUID } from "node:crypto";
import { appendFileSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Identity, Spreading } from "../../core/engine/seam.js";
import { codeOf, invalid } from "../../core/schema/errors.js";
import { lazy } from "../../core/schema/lazy.js";
import type { Command } from "./command-line.js";

export interface Entry {
  /** 1 when a declaration is made, and -1 once it is known what it declares. */
  pending?: number;
  /** The objects and files that the program asks for. */
  declares?: Identity[];
  /** A ClusterExternalSecret, which must leave a namespace that loses its labels with its tenant. */
  fanOut?: Spreading;
  /** The key of a resource of ours that the program registered. */
  registered?: string;
  /** The key of a resource that Pulumi did not skip. */
  checked?: string;
  /** A resource, ours or not, failed or was not created. */
  failed?: boolean;
  /** True from a process that sees every resource of the program, and false once some are made where it cannot see. */
  seesAll?: boolean;
  /** The path of another record of the same run. */
  see?: string;
  /** From a provider, for the program. */
  command?: Command;
  /** From the reader: a record of this run cannot be read. */
  isLost?: boolean;
}

const KEPT_MS = 7 * 24 * 3600_000;
/** `runId` is that of `pulumiCli`. A process that cannot tell gets a record of its own, which its checks name to the providers. */
export const recordPathOf = (runId: string = randomUUID()): string =>
  join(tmpdir(), `pulumi-external-secrets-${process.getuid?.() ?? "runs"}`, `${runId}.jsonl`);

function checkFolderOf(path: string): void {
  const folder = lstatSync(dirname(path));
  if (!folder.isDirectory() || folder.uid !== (process.getuid?.() ?? folder.uid))
    throw Object.assign(new Error(), { code: "EACCES" });
}

export class RunRecord {
  private readonly parsed = new Map<string, { size: number; entries: Entry[] }>();

  constructor(readonly path: string) {}

  private readonly prepare = lazy(() => {
    const folder = dirname(this.path);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    checkFolderOf(this.path);
    for (const path of readdirSync(folder).map((name) => join(folder, name)))
      if ((statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.now() - KEPT_MS)
        rmSync(path, { force: true });
  });

  add(entry: Entry): void {
    try {
      this.prepare();
      appendFileSync(this.path, `${JSON.stringify(entry)}\n`);
    } catch (error) {
      const cause = `the record of this run cannot be written to ${dirname(this.path)} (${codeOf(error)}), and without it no delete is safe`;
      throw invalid(cause, "Point TMPDIR at a folder that you may write to");
    }
  }

  private entriesAt(path: string): Entry[] | undefined {
    try {
      checkFolderOf(path);
      const { size } = statSync(path);
      if (this.parsed.get(path)?.size !== size) {
        const lines = readFileSync(path, "utf8").split("\n").slice(0, -1);
        this.parsed.set(path, { size, entries: lines.map((line) => JSON.parse(line) as Entry) });
      }
      return this.parsed.get(path)?.entries;
    } catch (error) {
      return codeOf(error) === "ENOENT" && path === this.path ? [] : undefined;
    }
  }

  /** The run's entries, here and in every record that is named. */
  read(named: Iterable<string> = []): Entry[] {
    const [paths, all] = [new Set([this.path, ...named]), [] as Entry[][]];
    for (const path of paths) {
      const entries = this.entriesAt(path) ?? [{ isLost: true }];
      for (const { see } of entries) if (see) paths.add(see);
      all.push(entries);
    }
    return all.flat();
  }
}
