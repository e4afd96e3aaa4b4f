// The data sources and the ephemeral resource.

import { isUtf8 } from "node:buffer";
import { dirname } from "node:path/posix";
import { faultsOf, getIfServed } from "../../../core/engine/seam.js";
import { checkerOf } from "../../../core/forms/checks.js";
import { type Declaration, secretsIn } from "../../../core/forms/declaration.js";
import { type Files, filesOfDeclaration, generatedAnewIn, warningsOfRendering } from "../../../core/forms/render.js";
import { RenderedChains } from "../../../core/forms/rendered-chains.js";
import { existingStoreSettings } from "../../../core/forms/stores.js";
import { refuseSecondInstallation } from "../../../core/inspect/installation.js";
import { MemoryCluster } from "../../../core/kube/memory-cluster.js";
import { type DataObject, describe, targetOf } from "../../../core/kube/objects.js";
import { Fault, invalid, unlessDenied, within } from "../../../core/schema/errors.js";
import { generatorUses } from "../../../core/schema/external-secret.js";
import { kustomizationOf } from "../../../core/schema/gitops.js";
import { parse, UNKNOWN } from "../../../core/schema/parse.js";
import { declare, KINDS, labelOf, refOfStore, refText, Stores } from "../declaring.js";
import type { Diagnostics } from "../diagnostics.js";
import { type Attributes, isWhollyKnown } from "../protocol/values.js";
import type { Run } from "../run.js";
import { DATA_SOURCES, RENDERED } from "../schema/blocks.js";
import { conformed } from "../schema/dynamic.js";
import { installationSettings } from "../schema/platform.js";
import type { Attribute } from "../schema/shape.js";
import type { Walk } from "./call.js";

export async function existingStore(config: Attributes, run: Run): Promise<Attributes> {
  const { name = "", namespace } = parse(existingStoreSettings.partial(), config);
  const ref = { kind: namespace ? "SecretStore" : "ClusterSecretStore", name, namespace } as const;
  // ESO needs only its name, so a login that may not read stores can still use one.
  const isGone = run.settings && (await getIfServed(run.api(), ref).then((live) => !live, unlessDenied));
  if (!isGone) return { ...config, ref: refText(ref) };
  throw new Fault({
    kind: "missing",
    field: "name",
    cause: `${describe(ref)} is not in the cluster`,
    fix: "Correct its name, or give this block depends_on for what creates it",
  });
}

export async function installation(config: Attributes, run: Run): Promise<Attributes> {
  if (run.settings && isWhollyKnown(config))
    await refuseSecondInstallation(run.api(), parse(installationSettings, config));
  return config;
}

function withKustomizations(files: Files): Files {
  const folders = [...new Set(files.map(([path]) => dirname(path)))].sort();
  const namesIn = (folder: string): string[] =>
    files.flatMap(([path]) => (dirname(path) === folder ? path.slice(folder.length + 1) : [])).sort();
  return [
    ...files,
    ...folders.map((folder): Files[number] => [`${folder}/kustomization.yaml`, kustomizationOf(namesIn(folder))]),
    ["kustomization.yaml", kustomizationOf(folders)],
  ];
}

/** Also validates: what is not known yet gives no file. */
export async function manifests(config: Attributes, run: Run, diagnostics: Diagnostics): Promise<Attributes> {
  const [stores, local, files] = [new Stores(run), {} as Record<string, string>, new Map<string, string>()];
  const check = checkerOf({ value: run.operator, isKnown: true });
  const [chains, declared] = [new RenderedChains(), [] as [resource: string, Declaration][]];
  for (const [attribute, type] of Object.entries(RENDERED)) {
    const { shape } = DATA_SOURCES.externalsecrets_manifests.shape.attributes[attribute] as Attribute;
    const blocks = conformed(shape, config[attribute] ?? null, [attribute]) ?? {};
    if (!isWhollyKnown(blocks)) return config;
    for (const [key, given] of Object.entries(blocks)) {
      const block = { name: key, ...(given as Attributes) };
      diagnostics.places.set(labelOf(type, block), [attribute, key]);
      const { value, resource, isKnown } = await declare(type, block, run, stores, local);
      diagnostics.places.set(resource, [attribute, key]);
      if (KINDS[type].endsWith("SecretStore")) local[key] = String(refOfStore(type, block));
      if (!value || !isKnown) continue;
      if (secretsIn(value).some(({ secret }) => secret.generated?.keepIn)) {
        const fix = "Generate it with a resource externalsecrets_secret, and read its key here with data";
        throw invalid("a data source cannot write to a manager", fix, "generate.keepIn").at({ resource });
      }
      const made = generatedAnewIn(value, () => undefined).flatMap(({ warnings }) => warnings);
      diagnostics.warn([...within({ resource }, () => check(value)), ...warningsOfRendering(value), ...made]);
      chains.add(value);
      declared.push([resource, value]);
    }
  }
  for (const [resource, value] of declared) {
    for (const [path, text] of within({ resource }, () => filesOfDeclaration(chains.following(value), run.operator))) {
      if ((files.get(path) ?? text) !== text)
        throw invalid(`"${path}" is declared twice`, "Remove one, or change its name").at({ resource });
      files.set(path, text);
    }
  }
  return { ...config, files: Object.fromEntries(withKustomizations([...files])) };
}

export async function ephemeralSecret(config: Attributes, { run, stores }: Walk): Promise<Attributes> {
  const ofStore = typeof config.store === "string" ? stores.parse(config.store).namespace : undefined;
  const block = { name: "ephemeral", namespace: ofStore ?? "default", ...config };
  const { value, isKnown, resource } = await declare("externalsecrets_secret", block, run, stores);
  const sourced = value && secretsIn(value)[0];
  const secret = sourced?.secret;
  if (secret && generatorUses(secret.spec).length > 0)
    throw invalid(
      "a generator would give another value in each plan and apply",
      "Generate it in an externalsecrets_secret, and read that",
      "dataFrom",
    );
  // Terraform opens it at plan whatever it depends on, and again at apply.
  if (!value || !secret || !isKnown || !run.settings || run.engine.awaitsWrite(sourced))
    return { ...config, values: UNKNOWN, values_base64: UNKNOWN };

  const rehearsal = new MemoryCluster(new Map());
  const engine = run.newEngine({ rehearsal, operator: undefined, keepsLastSynced: false });
  engine.check(value);
  const prepared = await (await engine.declare(value)).prepare({ owner: { id: resource, stack: "", resource } });
  for (const fault of faultsOf((await prepared.apply()).steps)) throw fault;
  const { data = {} } = (await rehearsal.get<DataObject>(targetOf(secret))) ?? {};
  const bytes = Object.entries(data).map(([key, encoded]) => [key, Buffer.from(encoded, "base64")] as const);
  return {
    ...config,
    values: Object.fromEntries(bytes.flatMap(([key, one]) => (isUtf8(one) ? [[key, one.toString()]] : []))),
    values_base64: data,
  };
}
