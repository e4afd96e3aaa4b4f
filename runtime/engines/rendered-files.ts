// The operator engine with no cluster at hand: every object becomes a file.

import * as pulumi from "@pulumi/pulumi";
import { toYamlText } from "../../core/content/yaml-text.js";
import { expectedKeys } from "../../core/engine/forms.js";
import { OperatorChecks } from "../../core/engine/operator-checks.js";
import { invalid, listOf, within } from "../../core/schema/errors.js";
import type { DeclaredSecret } from "../../core/schema/external-secret.js";
import {
  fileOf,
  type Manifest,
  RENDERED_MARK,
  type RenderSettings,
  type Stage,
  withHints,
} from "../../core/schema/gitops.js";
import type { OperatorSettings } from "../../core/schema/operator.js";
import {
  externalSecretManifest,
  fanOutManifest,
  generatorManifest,
  pushManifest,
  storeManifest,
} from "../../core/sync/operator/manifests.js";
import { asRendered, refuseInlineCredential } from "../../core/sync/operator/rendered.js";
import { keyOfFile } from "../../providers/resources/files.js";
import { reportAs, warnAs } from "../inputs/messages.js";
import { outputOf } from "../inputs/outputs.js";
import { type Parsed, unwrap } from "../inputs/unwrap.js";
import { Dynamic } from "../run/dynamic-resource.js";
import { currentRun } from "../run/run.js";
import type { Child, Driver, Synced } from "./engine.js";
import { addSecretReader } from "./rbac.js";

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

/** Several Secrets may share a generator. */
function generatorFiles(all: DeclaredSecret[]): Files {
  const generators = all.flatMap((secret) => secret.generators ?? []);
  return [...new Map(generators.map((one) => manifestFile("stores", generatorManifest(one).manifest)))];
}

function warnOfRestarts(all: DeclaredSecret[], parent: pulumi.Resource): void {
  const restarting = all.filter(({ restart }) => restart?.length).map(({ resource }) => resource);
  const warning =
    'a file cannot edit a workload. Give each one in `restart` the annotation reloader.stakater.com/search: "true".';
  if (restarting.length > 0) warnAs(parent, listOf(restarting, 3), [warning]);
}

const syncedAs = (files: pulumi.Resource, keysOf: (index: number) => string[] = () => []): Synced => ({
  done: files.urn,
  resource: files,
  statusOf: (index) => ({ keys: keysOf(index), revision: "0" }),
});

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
        refuseInlineCredential(store.provider.config, ["provider", store.provider.name]);
        checks.store(known(own), store, child.parent);
        return [manifestFile("stores", storeManifest(store, own).manifest)];
      }).urn,

    existingStore: async (named) => named,

    addSecrets(child) {
      let secrets: DeclaredSecret[] = [];
      const files = addFiles(settings, child, (all, own) => {
        secrets = all.map(({ secret }) => secret);
        checks.secrets(known(own), all, child.parent);
        warnOfRestarts(secrets, child.parent);
        const rendered = secrets.map((secret) => within({ resource: secret.resource }, () => asRendered(secret)));
        return [
          ...generatorFiles(secrets),
          ...rendered.map((one) => manifestFile("secrets", externalSecretManifest(one), one.keepOnDestroy)),
        ];
      });
      return syncedAs(files, (index) => expectedKeys(secrets[index] as DeclaredSecret));
    },

    addFanOut: (child) =>
      syncedAs(
        addFiles(settings, child, (fanOut, own) => {
          const { secret } = fanOut.each;
          checks.fanOut(known(own), fanOut, child.parent);
          warnOfRestarts([secret], child.parent);
          const manifest = fanOutManifest({ ...fanOut, each: asRendered(secret) });
          return [...generatorFiles([secret]), manifestFile("secrets", manifest, secret.keepOnDestroy)];
        }),
      ),

    addPush: (child) =>
      syncedAs(
        addFiles(settings, child, ({ selection, ...pushing }, own) => {
          const { push } = pushing;
          if (push.values)
            throw invalid(
              "they would be written to a file",
              "Push a Secret, or use an engine with a cluster",
              "values",
            );
          if (push.onExisting === "adopt")
            throw invalid("only a run that reaches the manager can take a value over", "Remove it", "onExisting");
          checks.push(known(own), pushing);
          return [manifestFile("secrets", pushManifest(push, selection))];
        }),
      ),
  };
  return driver;
}
