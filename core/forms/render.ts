// Declarations as files for a GitOps controller. Pure.

import { toYamlText } from "../content/yaml-text.js";
import { describe, type ObjectRef, targetOf } from "../kube/objects.js";
import { esoRelease, namespaceMetadata, reloaderRelease } from "../schema/charts.js";
import { invalid, within } from "../schema/errors.js";
import { type DeclaredSecret, generatorUses } from "../schema/external-secret.js";
import {
  FLUX_FILE,
  fileOf,
  fluxStages,
  type Manifest,
  RENDERED_MARK,
  type RenderSettings,
  releaseManifests,
  type Stage,
  withHints,
} from "../schema/gitops.js";
import type { OperatorSettings } from "../schema/operator.js";
import { conflict } from "../sync/claims/ownership.js";
import { declaredUses, generatesKeptValue } from "../sync/generated/slot.js";
import { isRaised, RAISE } from "../sync/generated/value.js";
import { namesKeptGenerator } from "../sync/operator/generators.js";
import { readByEso } from "../sync/operator/kept-in.js";
import {
  externalSecretManifest,
  fanOutManifest,
  generatorManifest,
  type Installation,
  pushManifest,
  storeManifest,
} from "../sync/operator/manifests.js";
import { asRendered, refuseInlineCredential } from "../sync/operator/rendered.js";
import { type Declaration, type DeclaredPushes, secretsIn } from "./declaration.js";
import { warningAbout } from "./operator-checks.js";

export type Rendering = OperatorSettings & { render: RenderSettings };
export type Files = [path: string, text: string][];

const yamlFile = (...documents: object[]): string => RENDERED_MARK + documents.map(toYamlText).join("---\n");

export function manifestFile(stage: Stage, manifest: Manifest, keep = false): Files[number] {
  return [fileOf(stage, manifest), yamlFile(withHints(stage, manifest, keep))];
}

/** Several Secrets may share a generator. */
function generatorFiles(all: DeclaredSecret[]): Files {
  const generators = all.flatMap((secret) => secret.generators ?? []);
  return [...new Map(generators.map((one) => manifestFile("stores", generatorManifest(one).manifest)))];
}

function pushFile({ push, selection }: DeclaredPushes): Files[number] {
  if (push.values)
    throw invalid("they would be written to a file", "Push a Secret, or use an engine with a cluster", "values");
  if (push.onExisting === "adopt")
    throw invalid("only a run that reaches the manager can take a value over", "Remove it", "onExisting");
  return manifestFile("secrets", pushManifest(push, selection));
}

export function filesOfDeclaration(declaration: Declaration, installation: Installation): Files {
  const { kind, value } = declaration;
  if (kind === "PushSecret" || kind === "ClusterPushSecret") return [pushFile(value)];
  if (kind === "SecretStore" || kind === "ClusterSecretStore") {
    refuseInlineCredential(value.provider.config, ["provider", value.provider.name]);
    return [manifestFile("stores", storeManifest(value, installation).manifest)];
  }
  const secrets = secretsIn(declaration).map((sourced) =>
    within({ resource: sourced.secret.resource }, () => {
      const uses = declaredUses(sourced.secret);
      if (sourced.secret.generated?.keepIn && uses.length < generatorUses(sourced.secret.spec).length)
        throw invalid(
          "rendered files cannot look a generator up in the cluster",
          "Declare it with `generate`",
          "generate.keepIn",
        );
      return readByEso(sourced, uses).secret;
    }),
  );
  const fileOfSecret = (secret: DeclaredSecret): Files[number] => {
    const each = within({ resource: secret.resource }, () => asRendered(secret));
    const manifest =
      kind === "ClusterExternalSecret" ? fanOutManifest({ ...value, each }) : externalSecretManifest(each);
    return manifestFile("secrets", manifest, secret.keepOnDestroy);
  };
  const files = secrets.map(fileOfSecret);
  return [...generatorFiles(secrets), ...files];
}

export function warningsOfRendering(declaration: Declaration): string[] {
  const restarting = secretsIn(declaration).flatMap(({ secret }) => (secret.restart?.length ? secret.resource : []));
  return warningAbout(
    restarting,
    'a file cannot edit a workload. Give each one in `restart` the annotation reloader.stakater.com/search: "true".',
  );
}

/** The Secrets with kept values, and a warning where ESO generates them anew. Throws where a live engine's value would be replaced. */
export function generatedAnewIn(
  declaration: Declaration,
  textAt: (path: string) => string | undefined,
  liveVersionOf: (secret: ObjectRef) => string | undefined = () => undefined,
): { secret: ObjectRef; warnings: string[] }[] {
  return secretsIn(declaration).flatMap(({ secret }) => {
    if (secret.generated?.keepIn) return { secret: targetOf(secret), warnings: [] };
    if (!namesKeptGenerator(secret)) return [];
    const version = liveVersionOf(targetOf(secret));
    if (version !== undefined && !isRaised(secret, { version })) {
      const cause = `ESO would generate a new value from the rendered file, and write it over the one in ${describe(targetOf(secret))}`;
      throw conflict(cause, `Keep the value in a manager with generate.keepIn, or ${RAISE}`, "generate").at({
        resource: secret.resource,
      });
    }
    const [path, text] = manifestFile("secrets", externalSecretManifest(asRendered(secret)), secret.keepOnDestroy);
    const isAnew = generatesKeptValue(secret) ? textAt(path) === undefined : textAt(path) !== text;
    const warning = `${secret.resource}: ESO generates a new value when "${path}" is applied, and writes it over any that ${describe(targetOf(secret))} holds. generate.keepIn keeps one value through every edit.`;
    return [
      { secret: targetOf(secret), warnings: isAnew && declaration.kind !== "ClusterExternalSecret" ? [warning] : [] },
    ];
  });
}

/** The files that install ESO, and for Flux those that order the stages. */
export function filesOfOperator(own: Rendering & { releaseName: string }): Files {
  const { install = true, createNamespace = true, render, releaseName } = own;
  const releases = install ? [esoRelease, ...(own.reloader ? [reloaderRelease] : [])] : [];
  const namespace = { apiVersion: "v1", kind: "Namespace", metadata: namespaceMetadata(own) };
  const stages: Files = render.tool === "flux" ? [[FLUX_FILE, yamlFile(...fluxStages(releaseName, render))]] : [];
  return [
    ...(install && createNamespace ? [manifestFile("operator", namespace, true)] : []),
    ...releases
      .flatMap((make) => releaseManifests(make(own, releaseName), render))
      .map((one) => manifestFile("operator", one)),
    ...stages,
  ];
}
