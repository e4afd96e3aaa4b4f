import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type ClusterAccess, loadAccess } from "../core/kube/kubeconfig.js";
import { isOfCluster, type KubeObject } from "../core/kube/objects.js";
import { documentsOf, type Found } from "../core/manifests/documents.js";
import { filesAt, MAX_FILE_BYTES, type SourceFile, tooLarge } from "../core/manifests/files.js";
import { faultIn, Inventory, isEsoObject } from "../core/manifests/inventory.js";
import { isKustomization } from "../core/manifests/kustomizations.js";
import { Repository, VARIABLE } from "../core/manifests/repository.js";
import { slipIn } from "../core/manifests/slips.js";
import { asFault, codeOf, type Fault, invalid, listOf } from "../core/schema/errors.js";
import { lazy } from "../core/schema/lazy.js";
import { type Problem, parse, valueAt } from "../core/schema/parse.js";
import { isPlainObject, namespaceName } from "../core/schema/shapes.js";
import { type Flags, warn } from "./command.js";
import { foldersOfFlux } from "./flux.js";

export const accessOf = ({ kubeconfig, context }: Flags): ClusterAccess => loadAccess({ kubeconfig, context });

export const givenNamespace = ({ namespace }: Flags): string | undefined =>
  namespace === undefined ? undefined : parse(namespaceName, namespace, ["namespace"]);

export function defaultNamespace(flags: Flags): string {
  const given = givenNamespace(flags);
  if (given !== undefined) return given;
  try {
    return accessOf(flags).namespace ?? "default";
  } catch (error) {
    // Only a kubeconfig that was asked for by name has to be there.
    if (flags.kubeconfig !== undefined || flags.context !== undefined) throw error;
    return "default";
  }
}

const streamOf = (name: string, bytes: Buffer): SourceFile => ({ name, isStream: true, bytes: () => bytes });

async function standardInput(): Promise<SourceFile> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return streamOf("stdin", Buffer.concat(chunks));
}

/** kustomize's own message goes to the user, as it does with kubectl. */
function kustomized(folder: string): SourceFile {
  const build = (program: string, command: string) =>
    spawnSync(program, [command, resolve(folder)], { stdio: ["ignore", "pipe", "inherit"], maxBuffer: MAX_FILE_BYTES });
  const viaKubectl = build("kubectl", "kustomize");
  const { error, status, stdout } = codeOf(viaKubectl.error) === "ENOENT" ? build("kustomize", "build") : viaKubectl;
  if (codeOf(error) === "ENOENT") throw invalid("-k needs kubectl or kustomize", "Put one of them on PATH");
  if (codeOf(error) === "ENOBUFS") throw tooLarge();
  if (status !== 0) throw invalid("kustomize could not build it", "See its message above");
  return streamOf(`kustomize ${folder}`, stdout);
}

export const hasKustomization = (folder: string): boolean =>
  statSync(folder, { throwIfNoEntry: false })?.isDirectory() === true &&
  readdirSync(folder).some((name) => isKustomization({ name }));

export async function filesOf({
  filename = [],
  kustomize = [],
  exclude,
}: Flags): Promise<{ files: SourceFile[]; faults: Fault[] }> {
  if (filename.length + kustomize.length === 0)
    throw invalid("there is no input", "Pass -f FILE, -f DIRECTORY, -f - or -k DIRECTORY");
  const [files, faults] = [[] as SourceFile[][], [] as Fault[]];
  const add = async (file: string, read: () => SourceFile[] | Promise<SourceFile[]>): Promise<void> => {
    try {
      files.push(await read());
    } catch (error) {
      faults.push(asFault(error).at({ location: { file } }));
    }
  };
  for (const path of new Set(filename))
    await (path === "-" ? add("stdin", async () => [await standardInput()]) : add(path, () => filesAt(path, exclude)));
  const folders = new Set(kustomize);
  const built = new Set<string>();
  for (const folder of folders) {
    if (built.size === built.add(resolve(folder)).size) continue;
    await add(folder, () => {
      // Flux takes a folder without a kustomization file by file.
      const own =
        kustomize.includes(folder) || hasKustomization(folder) ? [kustomized(folder)] : filesAt(folder, exclude);
      for (const next of own.flatMap((file) => foldersOfFlux(file, folder))) folders.add(next);
      return own;
    });
  }
  return { files: files.flat(), faults };
}

export const hasFiles = ({ filename, kustomize }: Flags): boolean => Boolean(filename ?? kustomize);

/** Undefined for all. */
export const namespaceToList = (flags: Flags): string | undefined =>
  flags.allNamespaces ? undefined : defaultNamespace(flags);

/** Every object of the input, as it stands. */
export async function documentsIn(flags: Flags): Promise<{ found: Found[]; faults: Fault[] }> {
  const { files, faults } = await filesOf(flags);
  const all = files.map(documentsOf);
  return { found: all.flatMap(({ found }) => found), faults: [...faults, ...all.flatMap((one) => one.faults)] };
}

/** The objects of these files that have a name, each in its namespace. */
export function objectsIn(files: SourceFile[], flags: Flags): KubeObject[] {
  const fallback = lazy(() => defaultNamespace(flags));
  return files
    .flatMap((file) => documentsOf(file).found)
    .flatMap(({ content: { kind, metadata, ...rest } }) => {
      if (typeof kind !== "string" || !isPlainObject(metadata) || typeof metadata.name !== "string") return [];
      const namespace = isOfCluster(kind) ? undefined : String(metadata.namespace || fallback());
      return { ...rest, kind, metadata: { ...metadata, name: metadata.name, namespace } };
    });
}

export function newInventory(flags: Flags): Inventory {
  return new Inventory({ namespace: lazy(() => defaultNamespace(flags)), onExisting: flags.onExisting });
}

/** Why the object is not yet what would be deployed. */
function unfinished(found: Found, repository: Repository, flags: Flags): Problem | undefined {
  const { content, piece } = found;
  const because = (cause: string, fix: string): Problem => ({ path: [], cause, fix });
  if (piece && repository.isTemplate(piece)) return because("it is a Helm template", "Pipe `helm template` into -f -");
  const own = lazy(() => valueAt(content, ["metadata", "namespace"]) || defaultNamespace(flags));
  const isMoved = repository
    .buildsOf(found)
    .some(
      ({ affixes, namespace }) =>
        affixes !== "" || (namespace !== undefined && content.kind !== "ClusterSecretStore" && namespace !== own()),
    );
  if (isMoved || repository.isPatch(found) || repository.changedIn(found).length > 0)
    return because("a kustomization in the input changes it", "Pass that kustomization's folder with -k");
  if (repository.substitutes && JSON.stringify(content).search(VARIABLE) >= 0)
    return because("it holds a variable that Flux fills in", "Pipe `flux build kustomization` into -f -");
  return undefined;
}

/** For the commands that run the input. They take it only as it would be deployed. */
export async function readInput(
  flags: Flags,
  { mayBeEmpty = false, given }: { mayBeEmpty?: boolean; given?: Awaited<ReturnType<typeof filesOf>> } = {},
): Promise<Inventory> {
  const { files, faults } = given ?? (await filesOf(flags));
  // What a stream or a file by itself holds is finished, unless it lies in a chart.
  const repository = new Repository(files.filter((file) => file.isFound || isKustomization(file)));
  const inventory = newInventory(flags);
  inventory.faults.push(...faults);
  for (const file of files) {
    const documents = documentsOf(file);
    inventory.faults.push(...documents.faults);
    for (const found of documents.found) {
      const problem = isEsoObject(found.content) || slipIn(found) ? unfinished(found, repository, flags) : undefined;
      if (problem)
        inventory.faults.push(
          faultIn(
            found,
            `${found.content.kind} ${JSON.stringify(valueAt(found.content, ["metadata", "name"]))}`,
            problem,
          ),
        );
      else inventory.add(found);
    }
  }
  const kinds = new Set(inventory.others.map(({ content }) => String(content.kind)));
  if (kinds.size > 0) warn(`only the operator runs these kinds, so they are passed over: ${listOf([...kinds])}`);
  if (inventory.secrets.length + inventory.fanOuts.length + inventory.pushes.length + inventory.faults.length > 0)
    return inventory;
  if (mayBeEmpty) warn("the input holds no ExternalSecret");
  else
    inventory.faults.push(
      invalid("the input holds no ExternalSecret", "Check the paths, and the command that feeds standard input"),
    );
  return inventory;
}
