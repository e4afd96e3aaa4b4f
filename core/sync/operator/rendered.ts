// Declarations as ESO must run them where no program stands beside the controller. Pure.

import { RELOAD } from "../../schema/declaration.js";
import { digestOf } from "../../schema/digest.js";
import { invalid } from "../../schema/errors.js";
import { type DeclaredSecret, merges, targetName } from "../../schema/external-secret.js";
import { RESTART_ANNOTATION } from "../../schema/gitops.js";
import { fieldName } from "../../schema/parse.js";
import { pathOfInlineCredential } from "../../schema/references.js";
import { stemOf } from "../../schema/shapes.js";
import { nameOfWorkload } from "../../schema/workloads.js";
import { generatesKeptValue } from "../generated/slot.js";
import { versionOf } from "../generated/value.js";
import { generatorOf } from "../sources/generators.js";
import { asEsoRuns, refuseSettings } from "./generators.js";
import { externalSecretName } from "./manifests.js";

export function refuseInlineCredential(config: unknown, at: string[]): void {
  const inline = pathOfInlineCredential(config);
  if (!inline) return;
  const fix = "Create a Secret outside Git, and refer to it here as { name, key }";
  throw invalid("a credential given as a value would be written to a file", fix, fieldName([...at, ...inline]));
}

/** Only a new ExternalSecret makes a value again under "CreatedOnce", and the old one must not take the Secret along. */
function withKeptValue(secret: DeclaredSecret): DeclaredSecret {
  const { spec, metadata } = secret;
  const version = /^\d{1,9}$/.test(versionOf(secret)) ? versionOf(secret) : digestOf(versionOf(secret), 8);
  const name = `${stemOf(externalSecretName(secret), 240)}-v${version}`;
  const target = {
    ...spec.target,
    name: targetName(secret),
    ...(!merges(secret) && { creationPolicy: "Orphan" as const }),
  };
  return { ...secret, metadata: { ...metadata, name }, spec: { ...spec, target }, forceSync: undefined };
}

function withRestart(secret: DeclaredSecret): DeclaredSecret {
  const { spec, metadata, restart = [] } = secret;
  if (restart.length === 0) return secret;
  const { template } = spec.target ?? {};
  const ofSecret = template ? template.metadata : { labels: metadata.labels, annotations: metadata.annotations };
  const marked = { ...template, metadata: { ...ofSecret, annotations: { ...RELOAD, ...ofSecret?.annotations } } };
  const annotations = { ...metadata.annotations, [RESTART_ANNOTATION]: restart.map(nameOfWorkload).join(",") };
  return {
    ...secret,
    metadata: { ...metadata, annotations },
    spec: { ...spec, target: { ...spec.target, template: marked } },
  };
}

export function asRendered(declared: DeclaredSecret): DeclaredSecret {
  refuseSettings(declared);
  for (const one of declared.generators ?? []) refuseInlineCredential(one.spec, ["generate", generatorOf(one).field]);
  const secret = withRestart(generatesKeptValue(declared) ? withKeptValue(asEsoRuns(declared)) : asEsoRuns(declared));
  const { target } = secret.spec;
  // Nothing could create the Secret to merge into.
  return secret.onExisting === "merge" && target?.creationPolicy === undefined
    ? { ...secret, spec: { ...secret.spec, target: { ...target, creationPolicy: "CreateOrMerge" } } }
    : secret;
}
