// Who runs a declaration's generators on the operator engine, and the objects that ESO needs where it does.

import { isGiven, notForEso } from "../../generators/given.js";
import { type DataObject, describe, idOf, type ObjectRef, refOf, targetOf } from "../../kube/objects.js";
import { digestOf } from "../../schema/digest.js";
import { invalid } from "../../schema/errors.js";
import {
  asksForRefreshes,
  type DeclaredSecret,
  generatorUses,
  isPeriodic,
  merges,
  storeRefsOf,
} from "../../schema/external-secret.js";
import { type Claim, isOurs, keptEntriesOf, type Owner, readClaims } from "../claims/claims.js";
import { conflict } from "../claims/ownership.js";
import { findUses } from "../direct/generation.js";
import { expectedKeys } from "../generated/inputs.js";
import { declaredUses, generatesKeptValue, type Use } from "../generated/slot.js";
import { isRaised, RAISE, versionOf } from "../generated/value.js";
import { GivenSecret } from "../secret/given-secret.js";
import { releaseSecret } from "../secret/release.js";
import { CLUSTER_GENERATOR, generatorOf, isKnownGenerator, TOKEN_REFRESH } from "../sources/generators.js";
import { Applied, type OperatorContext } from "./applied.js";
import { externalSecretName, generatorManifest } from "./manifests.js";
import { type EsoObject, getIfServed } from "./objects.js";
import { releaseGenerators } from "./release-generators.js";

const inlineOf = ({ generators }: DeclaredSecret) => generators?.find(({ isInline }) => isInline);

/** ESO reads every source at each refresh, so it cannot keep one value and follow another. */
export function checkGenerated(secret: DeclaredSecret): void {
  const isKeptIn = (use: Use): boolean => use.generator.lifetime === "kept" && secret.generated?.keepIn !== undefined;
  if (
    storeRefsOf(secret.spec).length > 0 &&
    declaredUses(secret).some((use) => isGiven(use.declared) && !isKeptIn(use))
  )
    throw notForEso();
  if (!generatesKeptValue(secret) || secret.generated?.keepIn || storeRefsOf(secret.spec).length === 0) return;
  const fix = 'Set generate.keepIn, or declare the two apart, with one `name` and onExisting "merge"';
  throw invalid("ESO would generate the value again whenever it reads the store", fix, "generate");
}

/** With the refresh rules under which ESO keeps a generated value, and renews a token. */
export function asEsoRuns(secret: DeclaredSecret): DeclaredSecret {
  const { spec, version, forceSync } = secret;
  const inline = inlineOf(secret);
  if (generatesKeptValue(secret))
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
 * ESO generates a value again after an edit of its ExternalSecret or its Secret. So the run itself writes a Secret
 * whose values are all kept, unless the declaration asks ESO for refreshes.
 */
export async function isWrittenByRun(secret: DeclaredSecret, { api, cluster }: OperatorContext): Promise<boolean> {
  const { spec, metadata } = secret;
  if (generatorUses(spec).length === 0 || storeRefsOf(spec).length > 0 || spec.target?.manifest) return false;
  // What keeps us from reading one is for ESO to report.
  const uses = await findUses(secret, cluster).catch(() => undefined);
  if (!uses || uses.some(({ generator }) => generator.lifetime === "token")) return false;
  if (inlineOf(secret) || asksForRefreshes(spec)) return inlineOf(secret) !== undefined;
  const own: ObjectRef = { kind: "ExternalSecret", namespace: metadata.namespace, name: externalSecretName(secret) };
  const [live, object] = await Promise.all([
    api.get<DataObject>(targetOf(secret)),
    getIfServed(api, own).catch(() => undefined),
  ]);
  if (readClaims(live).claims.some((claim) => claim.made && !claim.externalSecret)) return true;
  if (isPeriodic(spec)) return !object && uses.every(({ generator }) => generator.isLocal);
  return !object || readClaims(object).claims.length > 0 || (secret.onExisting === "adopt" && !secret.adoptFrom);
}

/** Whether it names a generator of kept values, as far as that shows without the cluster. */
export const namesKeptGenerator = ({ spec, generators }: DeclaredSecret): boolean =>
  generatorUses(spec)
    .map(({ ref }) => generators?.find((one) => one.ref.name === ref.name)?.kind ?? ref.kind)
    .some((kind) => kind !== CLUSTER_GENERATOR && isKnownGenerator(kind) && generatorOf({ kind }).lifetime === "kept");

/** For a declaration whose generators ESO runs. */
export function refuseSettings({ generated, sharedAs }: DeclaredSecret): void {
  const fix = "Keep the value in a manager, with generate.keepIn";
  if (sharedAs && !generated?.keepIn)
    throw invalid("ESO would generate a value of its own for each namespace", fix, "generate");
  const [field] = Object.keys(generated ?? {});
  if (field)
    throw invalid(
      "ESO generates this value, and cannot honour this field",
      `${fix}, or remove it`,
      `generate.${field}`,
    );
}

/** Throws where ESO, if it were given this declaration, would replace a generated value unasked. */
export function checkKeptByEso(secret: DeclaredSecret, live: DataObject | undefined, isEdited: boolean): void {
  if (generatorUses(secret.spec).length === 0) return;
  refuseSettings(secret);
  const isOwn = (claim: Claim): boolean =>
    !merges(secret) ||
    claim.resource === secret.resource ||
    expectedKeys(secret).some((key) => claim.keys?.includes(key));
  const claim = readClaims(live).claims.find(isOwn);
  if (!live || isRaised(secret, claim?.made ?? { version: "1" })) return;
  const fix = `Keep the value in a manager with generate.keepIn, use the direct engine, or ${RAISE}`;
  if (claim && !claim.externalSecret && keptEntriesOf(claim).length > 0)
    throw conflict(
      "with a store or a refresh interval in this declaration, ESO would generate its value anew",
      fix,
      "generate",
    );
  if (isEdited && secret.spec.refreshPolicy === "OnChange" && namesKeptGenerator(secret))
    throw conflict('under refreshPolicy "OnChange", ESO would generate its value anew for this edit', fix, "generate");
  if (claim?.made && !inlineOf(secret) && claim.made.version !== versionOf(secret))
    throw conflict(
      `ESO would generate a third value, as the Secret has that of version ${claim.made.version}`,
      `Set it to ${claim.made.version} again, or higher`,
      "generate.version",
    );
}

/** The generator objects that are declared with a Secret. */
export class GeneratorObjects {
  private readonly all: { object: Applied<EsoObject>; givenSecret?: GivenSecret; isInline?: boolean }[];

  constructor(
    private readonly secret: DeclaredSecret,
    private readonly context: OperatorContext,
  ) {
    this.all = (secret.generators ?? []).map((declared) => {
      const { manifest, credentials } = generatorManifest(declared);
      const givenSecret = credentials && new GivenSecret(context.api, credentials, secret);
      return { object: new Applied(manifest, context), givenSecret, isInline: declared.isInline };
    });
  }

  get refs(): ObjectRef[] {
    return this.all.flatMap(({ object, givenSecret }) => [object.ref, ...(givenSecret ? [givenSecret.ref] : [])]);
  }

  async read(): Promise<void> {
    await Promise.all(this.all.flatMap(({ object, givenSecret }) => [object.read(), givenSecret?.read()]));
  }

  private next(
    { object, givenSecret, isInline }: GeneratorObjects["all"][number],
    owner: Owner,
  ): EsoObject | undefined {
    const mayAdopt = this.secret.onExisting === "adopt";
    // One from a file may be applied by other means too, and is then only used.
    if (!isInline && object.live && !(object.claim ? isOurs(owner, object.claim) : mayAdopt)) return undefined;
    object.checkOwner(owner, mayAdopt);
    const claim: Claim = { ...owner, credentials: givenSecret && idOf(givenSecret.ref) };
    return object.next(claim);
  }

  /** The first that needs a write. */
  stale(owner: Owner): string | undefined {
    const found = this.all.find((one) => this.next(one, owner) ?? one.givenSecret?.isStale(owner));
    return found && describe(found.object.ref);
  }

  async apply(owner: Owner): Promise<void> {
    for (const one of this.all) {
      const previous = one.object.claim?.credentials;
      await one.givenSecret?.apply(owner);
      const wrote = await one.object.write(() => this.next(one, owner));
      if (wrote && previous && !one.givenSecret)
        await releaseSecret(this.context.api, refOf("Secret", previous), (claim) => isOurs(owner, claim));
    }
  }

  /** For the claim of the ExternalSecret. */
  get names(): string[] {
    return this.all.map(({ object: { ref } }) => `${ref.kind}/${ref.name}`);
  }

  /** Removes the one that `generate` no longer declares. One from a file may serve another member of the set. */
  async prune(previous: Claim | undefined): Promise<void> {
    const generators = previous?.generators?.filter(
      (name) => name.endsWith("-generated") && !this.names.includes(name),
    );
    if (previous)
      await releaseGenerators(this.context.api, { ...previous, generators }, this.secret.metadata.namespace);
  }
}
