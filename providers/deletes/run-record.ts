// Pulumi gives a delete only the state of its own resource, after the program has ended. So the program writes down
// what it declared and how that went, in a file named after the engine's port, which the provider knows too. The file
// holds names of objects, and no value.
import { appendFileSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ObjectRef } from "../../core/kube/objects.js";
import { codeOf, invalid } from "../../core/schema/errors.js";
import { lazy } from "../../core/schema/lazy.js";

export interface Entry {
  /** The first entry names the run, as a later one may get the same port. */
  run?: string;
  /** 1 when a declaration is made, and -1 once it is known what it declares. */
  pending?: number;
  /** The keys of the objects and files that the program asks for. */
  declares?: string[];
  /** The key of a resource of ours that the program registered. */
  registered?: string;
  /** The identity of the state that Pulumi holds for such a resource. */
  holds?: string;
  /** The key of a resource that Pulumi did not skip. */
  checked?: string;
  /** The process id of the provider that checked it. */
  provider?: number;
  /** A resource, ours or not, failed or was not created. */
  failed?: boolean;
}

export interface RunSummary {
  pending: number;
  failed: boolean;
  declared: Set<string>;
  registered: Set<string>;
  held: Set<string>;
  checked: Set<string>;
}

const STALE_MS = 120_000;
const KEPT_MS = 7 * 24 * 3600_000;

/** Without a server, the key stands for that object in any cluster. */
export const keyOf = (server: string | undefined, { kind, namespace = "", name }: ObjectRef): string =>
  `${server ?? "*"} ${kind} ${namespace}/${name}`;

/** The keys of the objects, and of the namespaces that they are in. */
export function keysOf(server: string, refs: readonly ObjectRef[]): string[] {
  const namespaces = new Set(refs.flatMap(({ namespace }) => namespace ?? []));
  const all = [...refs, ...[...namespaces].map((name): ObjectRef => ({ kind: "Namespace", name }))];
  return all.map((ref) => keyOf(server, ref));
}

const FOLDER = join(tmpdir(), `pulumi-external-secrets-${process.getuid?.() ?? "runs"}`);

function isOurFolder(): boolean {
  const folder = lstatSync(FOLDER, { throwIfNoEntry: false });
  return folder?.isDirectory() === true && folder.uid === (process.getuid?.() ?? folder.uid);
}

const makeFolder = lazy(() => {
  mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  if (!isOurFolder()) throw Object.assign(new Error(), { code: "EACCES" });
  for (const path of readdirSync(FOLDER).map((name) => join(FOLDER, name))) {
    const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (written < Date.now() - KEPT_MS) rmSync(path, { force: true });
  }
});

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}

/**
 * Whether an earlier run on the same port left the record. One that is older than this process may still be this
 * run's, as Pulumi can start a provider late, but it keeps each provider until the run ends.
 */
function isLeftOver(entries: readonly Entry[], writtenMs: number): boolean {
  if (writtenMs >= performance.timeOrigin) return false;
  const providers = [...new Set(entries.flatMap(({ provider }) => provider ?? []))];
  return writtenMs < performance.timeOrigin - STALE_MS || (providers.length > 0 && !providers.some(isRunning));
}

export class RunRecord {
  private readonly path: string;
  private summary?: { size: number; value: RunSummary };

  constructor(engineAddress: string) {
    this.path = join(FOLDER, `${/\d+$/.exec(engineAddress)?.[0]}.jsonl`);
  }

  /** For the program, and each plugin that stands in for it. `isFirst` drops what an earlier run left. */
  start(run: string, isFirst: boolean): void {
    const first = `${JSON.stringify({ run } satisfies Entry)}\n`;
    try {
      makeFolder();
      if (isFirst && existsSync(this.path) && !readFileSync(this.path, "utf8").startsWith(first))
        rmSync(this.path, { force: true });
      appendFileSync(this.path, first);
    } catch (error) {
      const cause = `the record of this run cannot be written to ${FOLDER} (${codeOf(error)}), and without it no delete is safe`;
      throw invalid(cause, "Point TMPDIR at a folder that you may write to");
    }
  }

  /** Does nothing in a run whose program keeps no record, such as a preview. */
  add(entry: Entry): void {
    if (existsSync(this.path)) appendFileSync(this.path, `${JSON.stringify(entry)}\n`);
  }

  /** Undefined when no program of this run used the package, as in a plain `destroy`. */
  read(): RunSummary | undefined {
    const file = isOurFolder() ? statSync(this.path, { throwIfNoEntry: false }) : undefined;
    if (!file) return undefined;
    if (this.summary?.size === file.size) return this.summary.value;
    const entries = readFileSync(this.path, "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line) as Entry);
    if (isLeftOver(entries, file.mtimeMs)) return undefined;
    const all = (field: "declares" | "registered" | "holds" | "checked"): Set<string> =>
      new Set(entries.flatMap((entry) => entry[field] ?? []));
    const value = {
      pending: entries.reduce((sum, { pending = 0 }) => sum + pending, 0),
      failed: entries.some(({ failed }) => failed),
      declared: all("declares"),
      registered: all("registered"),
      held: all("holds"),
      checked: all("checked"),
    };
    this.summary = { size: file.size, value };
    return value;
  }
}
