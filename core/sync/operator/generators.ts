// Who runs a declaration's generators on the operator engine, and the objects that ESO needs where it does.
import { type KubeApi, retryRaces } from "../../kube/api.js";
import { type DataObject, describe, idOf, type ObjectRef, refOf } from "../../kube/objects.js";
import { invalid, unlessDenied } from "../../schema/errors.js";
import {
  type DeclaredSecret,
  type ExternalSecretSpec,
  storeRefsOf,
  syncsOnce,
  targetName,
} from "../../schema/external-secret.js";
import { type Claim, digestOf, isOurs, type Owner, readClaims } from "../claims.js";
import { versionOf } from "../direct/generation.js";
import { findGenerator, generatorObjectOf, generatorOf, generatorUses } from "../generators.js";
import type { Proof } from "../proof.js";
import { releaseSecret, type Selects } from "../release.js";
import { Applied, type OperatorContext } from "./applied.js";
import { Holder } from "./holder.js";
import { externalSecretName, generatorManifest } from "./manifests.js";
import { type EsoObject, getIfServed } from "./objects.js";

/** The shortest of the tokens lasts an hour. */
const TOKEN_REFRESH = "30m";

const inlineOf = ({ generators }: DeclaredSecret) => generators?.find(({ isInline }) => isInline);

/** ESO reads every source at each refresh, so it cannot keep one value and follow another. */
export function checkGenerated(secret: DeclaredSecret): void {
  const inline = inlineOf(secret);
  if (!inline || generatorOf(inline).lifetime !== "kept" || storeRefsOf(secret.spec).length === 0) return;
  const fix = 'Declare the two apart, with one `name` and onExisting "merge"; or use the direct engine';
  throw invalid("ESO would make the value again whenever it reads the store", fix, "generate");
}

/** With the refresh rules under which ESO keeps a made value, and renews a token. */
export function asEsoRuns(secret: DeclaredSecret): DeclaredSecret {
  const { spec, version, forceSync } = secret;
  const inline = inlineOf(secret);
  if (inline && generatorOf(inline).lifetime === "kept")
    return { ...secret, spec: { ...spec, refreshPolicy: "CreatedOnce" }, forceSync: `version ${versionOf(secret)}` };
  if (!inline)
    return version === undefined ? secret : { ...secret, forceSync: `version ${version} ${forceSync ?? ""}`.trim() };
  const refreshInterval = spec.refreshInterval ?? TOKEN_REFRESH;
  return {
    ...secret,
    spec: { ...spec, refreshInterval },
    forceSync: digestOf([inline.spec, versionOf(secret), forceSync], 10),
  };
}

/**
 * ESO makes a value again after any edit of its ExternalSecret or its Secret. So the program makes and keeps those
 * that need no server, unless the declaration asks for refreshes or ESO runs it already.
 */
export async function isKeptByProgram(secret: DeclaredSecret, { api, cluster }: OperatorContext): Promise<boolean> {
  const { spec, metadata } = secret;
  const uses = generatorUses(spec);
  if (uses.length === 0 || storeRefsOf(spec).length > 0 || spec.target?.manifest) return false;
  // What keeps us from reading one is for ESO to report.
  const found = await Promise.all(uses.map(({ ref }) => findGenerator(secret, ref, cluster).catch(() => undefined)));
  const generators = found.map((one) => one && generatorOf(one));
  if (generators.some((one) => !one || one.lifetime === "token")) return false;
  const areLocal = generators.every((one) => one?.isLocal);
  if (areLocal && inlineOf(secret)) return true;
  if (
    !inlineOf(secret) &&
    (spec.refreshInterval ?? spec.refreshPolicy) !== undefined &&
    !syncsOnce(spec) &&
    spec.refreshPolicy !== "OnChange"
  )
    return false;
  const live = await api.get<DataObject>({ kind: "Secret", namespace: metadata.namespace, name: targetName(secret) });
  const made = readClaims(live).claims.find((claim) => claim.made && !claim.externalSecret)?.made;
  if (made) return areLocal || made.version === versionOf(secret);
  const own: ObjectRef = { kind: "ExternalSecret", namespace: metadata.namespace, name: externalSecretName(secret) };
  return areLocal && !(await getIfServed(api, own).catch(() => undefined));
}

/** Deletes the generators that the spec names and the claim selects. */
export async function releaseGenerators(
  api: KubeApi,
  spec: ExternalSecretSpec,
  namespace: string,
  selects: Selects,
  proof: Pick<Proof, "declares">,
): Promise<void> {
  const refs = generatorUses(spec).map(({ ref }) => generatorObjectOf(ref, namespace));
  for (const ref of refs.filter((one) => !proof.declares(one))) {
    await retryRaces(async () => {
      // One that we may not read is not ours.
      const live = await getIfServed(api, ref).catch(unlessDenied);
      const claim = readClaims(live).claims.find(selects);
      if (!live || !claim) return;
      if (claim.credentials) await releaseSecret(api, refOf("Secret", claim.credentials), selects);
      await api.remove(ref, live);
    });
  }
}

/** The generator objects that are declared with a Secret. */
export class GeneratorObjects {
  private readonly all: { object: Applied<EsoObject>; holder?: Holder; isInline?: boolean }[];

  constructor(
    private readonly secret: DeclaredSecret,
    private readonly around: OperatorContext,
  ) {
    this.all = (secret.generators ?? []).map((declared) => {
      const { manifest, credentials } = generatorManifest(declared);
      const holder = credentials && new Holder(around.api, credentials, secret);
      return { object: new Applied(manifest, around), holder, isInline: declared.isInline };
    });
  }

  get refs(): ObjectRef[] {
    return this.all.flatMap(({ object, holder }) => [object.ref, ...(holder ? [holder.ref] : [])]);
  }

  async read(): Promise<void> {
    await Promise.all(this.all.flatMap(({ object, holder }) => [object.read(), holder?.read()]));
  }

  private next({ object, holder, isInline }: GeneratorObjects["all"][number], owner: Owner): EsoObject | undefined {
    const mayAdopt = this.secret.onExisting === "adopt";
    // One from a file may be applied by other means too, and is then only used.
    if (!isInline && object.live && !(object.claim ? isOurs(owner, object.claim) : mayAdopt)) return undefined;
    object.checkOwner(owner, mayAdopt);
    const claim: Claim = { ...owner, credentials: holder && idOf(holder.ref) };
    return object.next(claim);
  }

  /** The first that needs a write. */
  stale(owner: Owner): string | undefined {
    const found = this.all.find((one) => this.next(one, owner) ?? one.holder?.isStale(owner));
    return found && describe(found.object.ref);
  }

  async apply(owner: Owner): Promise<void> {
    for (const one of this.all) {
      const former = one.object.claim?.credentials;
      await one.holder?.apply(owner);
      const wrote = await one.object.write(() => this.next(one, owner));
      if (wrote && former && !one.holder)
        await releaseSecret(this.around.api, refOf("Secret", former), (claim) => isOurs(owner, claim));
    }
  }

  /** Removes those of its own that the former spec named, and this one does not. */
  async prune(owner: Owner, former: ExternalSecretSpec | undefined): Promise<void> {
    const kept = new Set(generatorUses(this.secret.spec).map(({ ref }) => `${ref.kind} ${ref.name}`));
    // One from a file may serve another member of the set.
    const declares = ({ kind, name }: ObjectRef): boolean =>
      kept.has(`${kind} ${name}`) || !name.endsWith("-generated");
    if (former)
      await releaseGenerators(
        this.around.api,
        former,
        this.secret.metadata.namespace,
        (claim) => isOurs(owner, claim),
        { declares },
      );
  }
}
