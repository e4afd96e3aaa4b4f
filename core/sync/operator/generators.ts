// Who runs a declaration's generators on the operator engine, and the objects that ESO needs where it does.

import { type DataObject, describe, idOf, type ObjectRef, refOf, targetOf } from "../../kube/objects.js";
import { digestOf } from "../../schema/digest.js";
import { invalid } from "../../schema/errors.js";
import { asksForRefreshes, type DeclaredSecret, generatorUses, storeRefsOf } from "../../schema/external-secret.js";
import { type Claim, isOurs, type Owner, readClaims } from "../claims.js";
import { findGenerator, generatorOf, lifetimeIn, TOKEN_REFRESH } from "../generators.js";
import { isRaised, versionOf } from "../made.js";
import { releaseSecret } from "../release.js";
import { Applied, type OperatorContext } from "./applied.js";
import { Holder } from "./holder.js";
import { externalSecretName, generatorManifest } from "./manifests.js";
import { type EsoObject, getIfServed } from "./objects.js";
import { releaseGenerators } from "./release-generators.js";

const inlineOf = ({ generators }: DeclaredSecret) => generators?.find(({ isInline }) => isInline);

/** Whether `generate` makes a value that only a new version makes again. */
export function makesKeptValue(secret: DeclaredSecret): boolean {
  const inline = inlineOf(secret);
  return inline !== undefined && lifetimeIn(secret, inline) === "kept";
}

/** ESO reads every source at each refresh, so it cannot keep one value and follow another. */
export function checkGenerated(secret: DeclaredSecret): void {
  if (!makesKeptValue(secret) || storeRefsOf(secret.spec).length === 0) return;
  const fix = 'Declare the two apart, with one `name` and onExisting "merge"; or use the direct engine';
  throw invalid("ESO would make the value again whenever it reads the store", fix, "generate");
}

/** With the refresh rules under which ESO keeps a made value, and renews a token. */
export function asEsoRuns(secret: DeclaredSecret): DeclaredSecret {
  const { spec, version, forceSync } = secret;
  const inline = inlineOf(secret);
  if (makesKeptValue(secret))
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
  if (found.some((one) => !one || lifetimeIn(secret, one) === "token")) return false;
  const areLocal = generators.every((one) => one?.isLocal);
  if (areLocal && inlineOf(secret)) return true;
  if (!inlineOf(secret) && asksForRefreshes(spec)) return false;
  const live = await api.get<DataObject>(targetOf(secret));
  const made = readClaims(live).claims.find((claim) => claim.made && !claim.externalSecret)?.made;
  if (made) return areLocal || !isRaised(secret, made);
  const own: ObjectRef = { kind: "ExternalSecret", namespace: metadata.namespace, name: externalSecretName(secret) };
  return areLocal && !(await getIfServed(api, own).catch(() => undefined));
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

  /** For the claim of the ExternalSecret. */
  get names(): string[] {
    return this.all.map(({ object: { ref } }) => `${ref.kind}/${ref.name}`);
  }

  /** Removes the one that `generate` no longer declares. One from a file may serve another member of the set. */
  async prune(former: Claim | undefined): Promise<void> {
    const generators = former?.generators?.filter((name) => name.endsWith("-generated") && !this.names.includes(name));
    if (former) await releaseGenerators(this.around.api, { ...former, generators }, this.secret.metadata.namespace);
  }
}
