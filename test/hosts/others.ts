// The product's own hosts, each driven as its users do.

import { annotationOfSetting } from "../../core/schema/generated.js";
import { defined } from "../../core/schema/shapes.js";
import { nameOfWorkload, type Workload } from "../../core/schema/workloads.js";
import type { RunOptions } from "../lab/processes.js";
import type { EngineName } from "../programs/parts.js";
import { esoSync, manifest } from "../support/cli.js";
import { Stack } from "../support/stack.js";
import { type Report, type Spec, type TestHost, vaultOf, type World } from "./world.js";

/** A form's `generate` as the generator object and the reference that a manifest has in its place. */
function withGenerator(
  ns: string,
  name: string,
  { generate = {}, forceSync, restart = [], onExisting: _, ...spec }: Spec,
) {
  const { version, password, ...settings } = generate as Spec;
  const generatorRef = { kind: "Password", name: `${name}-generated` };
  const dataFrom = password ? [...((spec.dataFrom as Spec[]) ?? []), { sourceRef: { generatorRef } }] : spec.dataFrom;
  const generator = {
    apiVersion: "generators.external-secrets.io/v1alpha1",
    kind: "Password",
    metadata: { name: generatorRef.name, namespace: ns },
    spec: password,
  };
  const annotations = {
    "pulumi-external-secrets/version": version?.toString(),
    ...Object.fromEntries(
      Object.entries(defined(settings)).map(([field, value]) => [annotationOfSetting(field), String(value)]),
    ),
    "force-sync": forceSync,
    "pulumi-external-secrets/restart": (restart as Workload[]).map(nameOfWorkload).join() || undefined,
  };
  const { target = {} } = spec as { target?: Spec };
  return {
    generators: password ? [generator] : [],
    annotations,
    // Without a template, the ExternalSecret's own annotations would reach the Secret.
    spec: {
      secretStoreRef: { name: ns, kind: "ClusterSecretStore" },
      ...spec,
      dataFrom,
      target: { template: {}, ...target },
    },
  };
}

export function manifestsOf(ns: string, { secrets, readers, set, fanOuts = {}, pushes = {}, stores = {} }: World) {
  const store = (name: string, vault = {}) =>
    manifest("ClusterSecretStore", name, undefined, { provider: vaultOf(ns, vault) });
  return [
    store(ns),
    ...Object.entries(stores).map(([name, vault]) => store(`${ns}-${name}`, vault)),
    ...Object.entries({ ...readers, ...secrets, ...set }).flatMap(([name, form]) => {
      const { generators, annotations, spec } = withGenerator(ns, name, form);
      return [
        ...generators,
        { ...manifest("ExternalSecret", name, ns, spec), metadata: { name, namespace: ns, annotations } },
      ];
    }),
    ...Object.entries(fanOuts).flatMap(([name, form]) => {
      const { generators, annotations, spec } = withGenerator(ns, name, form);
      const sourceRef = { generatorRef: { kind: "ClusterGenerator", name: `${ns}-${name}` } };
      const fanOut = manifest("ClusterExternalSecret", `${ns}-${name}`, undefined, {
        externalSecretName: name,
        externalSecretMetadata: { annotations },
        namespaceSelectors: [{ matchLabels: { spread: ns } }],
        externalSecretSpec: generators.length > 0 ? { ...spec, dataFrom: [{ sourceRef }] } : spec,
      });
      const ofCluster = generators.map(({ apiVersion, spec: passwordSpec }) => ({
        ...manifest("ClusterGenerator", `${ns}-${name}`, undefined, { kind: "Password", generator: { passwordSpec } }),
        apiVersion,
      }));
      return [...ofCluster, fanOut];
    }),
    ...Object.entries(pushes).map(([name, { secret, store, ...spec }]) => ({
      ...manifest("PushSecret", name, ns, {
        secretStoreRefs: [{ name: store ? `${ns}-${store}` : ns, kind: "ClusterSecretStore" }],
        selector: { secret: { name: secret } },
        ...spec,
      }),
      apiVersion: "external-secrets.io/v1alpha1",
    })),
  ];
}

export function cliHost(ns: string, options: RunOptions = {}): TestHost {
  const run = async (command: string, world: World): Promise<Report> => {
    const adopting = command === "apply" && JSON.stringify(world).includes('"adopt"') ? ["--on-existing=adopt"] : [];
    const { code, output } = await esoSync([command, `--owner=${ns}`, "--prune", ...adopting, "-f", "-"], {
      ...options,
      input: JSON.stringify({ apiVersion: "v1", kind: "List", items: manifestsOf(ns, world) }),
    });
    // As the other hosts word a plan.
    return {
      text: output
        .replace("--on-existing:", "onExisting:")
        .replace(
          /^Secret (".*")((\n {2}.*)+)/gm,
          (_, id, keys) => `Secret ${id}: ${keys.trim().replaceAll("\n ", ",")}`,
        ),
      isFine: code < 2,
    };
  };
  return { plan: (world) => run("diff", world), apply: (world) => run("apply", world) };
}

export async function pulumiHost(
  ns: string,
  engine: EngineName = "direct",
  options: RunOptions = {},
): Promise<TestHost> {
  const stack = await Stack.create();
  // Under this flag the plugin deletes nothing.
  const goingOn = Stack.usesPlugin ? [] : ["--continue-on-error"];
  const run = async (world: World, ...args: string[]): Promise<Report> => {
    const { code, output } = await stack.use("world.declare", { ns, engine, world }).run(args, options);
    // A run that was killed leaves its lock.
    if (code === 137) await stack.pulumi("cancel", "--yes");
    return { text: output, isFine: code === 0 && !output.includes("will fail here") };
  };
  return {
    plan: (world) => run(world, "preview"),
    apply: (world) => run(world, "up", "--yes", "--skip-preview", ...goingOn),
    async forget() {
      const state = JSON.parse(await stack.exported());
      await stack.imported(JSON.stringify({ ...state, deployment: { ...state.deployment, resources: [] } }));
    },
  };
}
