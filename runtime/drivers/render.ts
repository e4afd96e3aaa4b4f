// The operator engine with no cluster at hand: every object becomes a file.

import * as pulumi from "@pulumi/pulumi";
import { toYamlText } from "../../core/content/yaml-text.js";
import { invalid, within } from "../../core/schema/errors.js";
import { declaredKeys } from "../../core/schema/external-secret.js";
import {
  fileOf,
  type Manifest,
  RENDERED_MARK,
  type RenderSettings,
  type Stage,
  withHints,
} from "../../core/schema/gitops.js";
import type { OperatorSettings } from "../../core/schema/operator.js";
import { fieldName } from "../../core/schema/parse.js";
import { pathOfInlineCredential } from "../../core/schema/references.js";
import type { Sourced } from "../../core/sync/admission.js";
import { externalSecretManifest, storeManifest } from "../../core/sync/operator/manifests.js";
import { keyOfFile } from "../../providers/files.js";
import { addSecretReader } from "../access.js";
import { Dynamic } from "../dynamic.js";
import type { Child, Driver } from "../engine.js";
import { type Parsed, unwrap } from "../inputs.js";
import { outputOf } from "../outputs.js";
import { reportAs } from "../report.js";
import { currentRun } from "../run.js";
import { OperatorChecks } from "./operator-checks.js";

export type Rendering = OperatorSettings & { render: RenderSettings };
type Files = [path: string, text: string][];

export const yamlFile = (...documents: object[]): string => RENDERED_MARK + documents.map(toYamlText).join("---\n");

export function manifestFile(stage: Stage, manifest: Manifest, keep = false): Files[number] {
  return [fileOf(stage, manifest), yamlFile(withHints(stage, manifest, keep))];
}

/** Registers the files that `make` gives for a declaration. */
export function addFiles<T>(
  settings: Promise<Parsed<OperatorSettings>>,
  { parent, name, label, declared }: Child<T>,
  make: (value: T, settings: Rendering) => Files,
): pulumi.Resource {
  const { declarations } = currentRun(parent);
  const prepared = Promise.all([settings, declared]).then(([own, wanted]) =>
    reportAs(parent, label, async () => {
      const rendering = own.value as Rendering | undefined;
      const files = rendering && wanted.value !== undefined ? make(wanted.value, rendering) : undefined;
      if ((await Promise.all(wanted.after.map((output) => pulumi.isSecret(output)))).includes(true)) {
        throw invalid(
          "an argument is a Pulumi secret, and a rendered file cannot keep one",
          "Refer to a Secret instead, or pass it through pulumi.unsecret",
        );
      }
      if (!own.isKnown || !wanted.isKnown || !rendering || !files) return undefined;
      const { directory } = rendering.render;
      for (const [path] of files) declarations.add(directory, `"${path}"`, { resource: label })();
      return { directory, files: Object.fromEntries(files) };
    }),
  );
  const inputs = {
    directory: outputOf(prepared.then((one) => one?.directory)),
    files: outputOf(prepared.then((one) => one?.files)),
  };
  const checked = prepared.then((): pulumi.Resource[] => []);
  const declares = (): Promise<string[] | undefined> =>
    prepared.then((one) => one && Object.keys(one.files).map((path) => keyOfFile(one.directory, path)));
  return new Dynamic(
    { type: "Files", provider: "files", name: `${name}-files`, inputs, outputs: ["paths"], declares },
    { parent, dependsOn: checked },
  );
}

function secretFile({ secret }: Sourced): Files[number] {
  if (secret.onExisting === "merge" && secret.spec.target?.creationPolicy === undefined) {
    // Nothing runs beside the controller that could create the Secret to merge into.
    return secretFile({
      secret: {
        ...secret,
        spec: { ...secret.spec, target: { ...secret.spec.target, creationPolicy: "CreateOrMerge" } },
      },
      stores: [],
    });
  }
  return manifestFile("secrets", externalSecretManifest(secret), secret.keepOnDestroy);
}

export function renderDriver(settings: Promise<Parsed<OperatorSettings>>): Driver {
  const known = (value: OperatorSettings): Parsed<OperatorSettings> => ({ value, isKnown: true, after: [] });
  const checks = new OperatorChecks();
  const driver: Driver = {
    readOwnSecrets: (...request) => addSecretReader(driver.addObject, ...request),
    readConfigMap: () =>
      Promise.reject(
        invalid(
          "ESO cannot read a ConfigMap, and rendering has no cluster to read it from",
          "Put the value inline, or into a Secret",
        ),
      ),

    addObject({ parent, name, apiVersion, kind, body, keep }) {
      const declared = unwrap(body).then(({ value, after }) => {
        const isKnown = typeof value === "object";
        return { value: isKnown ? { apiVersion, kind, ...(value as Manifest) } : undefined, isKnown, after };
      });
      return addFiles(settings, { parent, name, label: `${kind} "${name}"`, declared }, (manifest) => [
        manifestFile("access", manifest, keep),
      ]);
    },

    addNamespace: (namespace) => [driver.addObject({ ...namespace, apiVersion: "v1", kind: "Namespace", fields: [] })],

    addStore: (_, child) =>
      addFiles(settings, child, (store, own) => {
        const inline = pathOfInlineCredential(store.provider.config);
        if (inline) {
          const fix = "Create a Secret outside Git, and refer to it here as { name, key }";
          throw invalid(
            "a credential given as a value would be written to a file",
            fix,
            fieldName(["provider", store.provider.name, ...inline]),
          );
        }
        checks.store(known(own), store, child.parent);
        return [manifestFile("stores", storeManifest(store, own).manifest)];
      }).urn,

    addSecrets(child) {
      let secrets: Sourced[] = [];
      const files = addFiles(settings, child, (all, own) => {
        secrets = all;
        checks.secrets(known(own), all, child.parent);
        return all.map((one) => within({ resource: one.secret.resource }, () => secretFile(one)));
      });
      return {
        done: files.urn,
        resource: files,
        statusOf: (index) => ({ keys: declaredKeys(secrets[index]?.secret.spec ?? {}).keys, revision: "0" }),
      };
    },
  };
  return driver;
}
