// The operator engine with no cluster at hand: every object becomes a file.

import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import type { Identity, Sourced } from "../../core/engine/seam.js";
import { checkerOf } from "../../core/forms/checks.js";
import { declarationOf, secretsIn } from "../../core/forms/declaration.js";
import {
  type Files,
  filesOfDeclaration,
  generatedAnewIn,
  manifestFile,
  type Rendering,
  warningsOfRendering,
} from "../../core/forms/render.js";
import { RenderedChains, renderedRevisionOf } from "../../core/forms/rendered-chains.js";
import { expectedKeys } from "../../core/forms/secrets.js";
import { idOf, type ObjectRef } from "../../core/kube/objects.js";
import { invalid } from "../../core/schema/errors.js";
import { generatorUses } from "../../core/schema/external-secret.js";
import type { Manifest } from "../../core/schema/gitops.js";
import { lazy } from "../../core/schema/lazy.js";
import type { OperatorSettings } from "../../core/schema/operator.js";
import { identityOfFile, textOf } from "../../providers/resources/files.js";
import { reportAs, warn } from "../inputs/messages.js";
import { outputOf, urnOf } from "../inputs/outputs.js";
import { type Parsed, unwrap } from "../inputs/unwrap.js";
import { builtInProvider } from "../run/ask-pulumi.js";
import { Dynamic } from "../run/dynamic-resource.js";
import { currentRun } from "../run/run.js";
import { previousStates } from "../state/synced-before.js";
import type { Child, Driver, SecretOutputs } from "./engine.js";
import { addSecretReader } from "./rbac.js";

/** Registers the files that `make` gives for a declaration. */
export function addFiles<T>(
  settings: Promise<Parsed<OperatorSettings>>,
  { parent, name, label, declared }: Child<T>,
  make: (value: T, settings: Rendering) => Files | Promise<Files>,
): pulumi.Resource {
  const { graph } = currentRun(parent);
  const prepared = Promise.all([settings, declared]).then(([own, wanted]) =>
    reportAs(parent, label, async () => {
      const rendering = own.value as Rendering | undefined;
      const files = rendering && wanted.value !== undefined ? await make(wanted.value, rendering) : undefined;
      if ((await Promise.all(wanted.after.map((output) => pulumi.isSecret(output)))).includes(true)) {
        throw invalid(
          "an argument is a Pulumi secret, and a rendered file cannot keep one",
          "Refer to a Secret instead, or pass it through pulumi.unsecret",
        );
      }
      if (!own.isKnown || !wanted.isKnown || !rendering || !files) return undefined;
      const { directory } = rendering.render;
      for (const [path] of files) graph.add(directory, `"${path}"`, { resource: label })();
      return { directory, files: Object.fromEntries(files) };
    }),
  );
  const inputs = {
    directory: outputOf(prepared.then((one) => one?.directory)),
    files: outputOf(prepared.then((one) => one?.files)),
  };
  const checked = prepared.then((): pulumi.Resource[] => []);
  const declares = (): Promise<Identity[] | undefined> =>
    prepared.then((one) => one && Object.keys(one.files).map((path) => identityOfFile(one.directory, path)));
  return new Dynamic(
    { type: "Files", provider: "files", name: `${name}-files`, inputs, outputs: ["paths"], declares },
    { parent, dependsOn: checked },
  );
}

/** `live` is called only for `keepIn`, whose values a run must store before any file reads them. */
export function renderDriver(settings: Promise<Parsed<OperatorSettings>>, live: () => Driver): Driver {
  const checking = lazy(async () => checkerOf(await settings));
  const chains = new RenderedChains();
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
      return addFiles(settings, { parent, name, label: `${kind} "${name}"`, declared }, async (manifest) => [
        manifestFile("access", manifest, await keep),
      ]);
    },

    // A GitOps controller cannot tell whether a namespace holds anything else.
    addNamespace: (namespace) => [
      driver.addObject({
        ...namespace,
        keep: namespace.onRemoval.then((choice) => choice !== "delete"),
        apiVersion: "v1",
        kind: "Namespace",
        fields: [],
      }),
    ],

    existingStore: async (named) => named,

    add(kind, child) {
      let secrets: Sourced[] = [];
      const resource = addFiles(settings, child, async (value, own) => {
        const declaration = declarationOf(kind, value);
        secrets = secretsIn(declaration);
        const warnings = (await checking())(declaration, (await child.declared).isKnown);
        const synced = secrets.some(({ secret }) => generatorUses(secret.spec).length > 0)
          ? await builtInProvider().then(previousStates)
          : [];
        const versionOf = (ref: ObjectRef): string | undefined =>
          synced.flatMap(({ kind, objects }) => (kind === "RemoteKey" ? [] : (objects[idOf(ref)]?.made ?? [])))[0];
        const made = generatedAnewIn(declaration, (path) => textOf(join(own.render.directory, path)), versionOf);
        const kept = secrets.filter(({ secret }) => secret.generated?.keepIn);
        if (kept.length > 0) {
          const declared = child.declared.then((parsed) => ({ ...parsed, value: kept }));
          const { done, resource: stored } = live().add("KeptValues", {
            ...child,
            name: `${child.name}-kept`,
            declared,
            shown: undefined,
          });
          await unwrap([done, (stored as pulumi.CustomResource).id]);
        }
        // After a change from a live engine, the Secret is the only copy of its value until the files are applied.
        if (made.length > 0) currentRun(child.parent).record?.add({ declares: made.map(({ secret }) => secret) });
        warn(child.parent, [...warnings, ...warningsOfRendering(declaration), ...made.flatMap((one) => one.warnings)]);
        // A component is registered after all that it depends on, so those are in the chains by then.
        await urnOf(child.parent);
        chains.add(declaration);
        return filesOfDeclaration(chains.following(declaration), own);
      });
      const statusOf = (index: number): SecretOutputs => {
        const { secret } = secrets[index] as Sourced;
        return { keys: expectedKeys(secret), revision: renderedRevisionOf(secret) };
      };
      return { done: resource.urn, resource, statusOf };
    },
  };
  return driver;
}
