import { type ClusterAccess, loadAccess } from "../core/kube/kubeconfig.js";
import { asFault, invalid, within } from "../core/schema/errors.js";
import { lazy } from "../core/schema/lazy.js";
import { parse } from "../core/schema/parse.js";
import { namespaceName } from "../core/schema/shapes.js";
import { decodeText } from "../core/schema/text-file.js";
import type { Flags } from "./command.js";
import { filesAt, MAX_FILE_BYTES, type SourceFile, tooLarge } from "./manifests/files.js";
import { Inventory, type Options } from "./manifests/inventory.js";

export const accessOf = ({ kubeconfig, context }: Flags): ClusterAccess => loadAccess({ kubeconfig, context });

export function defaultNamespace(flags: Flags): string {
  if (flags.namespace !== undefined) return parse(namespaceName, flags.namespace, ["namespace"]);
  try {
    return accessOf(flags).namespace ?? "default";
  } catch (error) {
    // Only a kubeconfig that was asked for by name has to be there.
    if (flags.kubeconfig !== undefined || flags.context !== undefined) throw error;
    return "default";
  }
}

async function standardInput(): Promise<SourceFile> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return { name: "stdin", read: () => decodeText(Buffer.concat(chunks)) };
}

export function newInventory(flags: Flags, options: Partial<Options> = {}): Inventory {
  return new Inventory({ namespace: lazy(() => defaultNamespace(flags)), onExisting: flags.onExisting, ...options });
}

export async function readInput(flags: Flags, options?: Partial<Options>): Promise<Inventory> {
  if (!flags.filename) throw invalid("there is no input", "Pass -f FILE, -f DIRECTORY or -f -");
  const inventory = newInventory(flags, options);
  const files: SourceFile[] = [];
  for (const path of new Set(flags.filename)) {
    try {
      files.push(...(path === "-" ? [await within({ resource: "stdin" }, standardInput)] : filesAt(path)));
    } catch (error) {
      inventory.faults.push(asFault(error));
    }
  }
  inventory.read(files);
  if (inventory.secrets.length === 0 && inventory.faults.length === 0)
    console.error("warning: the input holds no ExternalSecret");
  return inventory;
}
