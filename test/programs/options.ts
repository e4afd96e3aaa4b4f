// Programs for the options that need more than data to describe.
import { mkdirSync } from "node:fs";
import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { DirectSync, ExternalSecret, Operator, SecretSet, SecretStore } from "pulumi-external-secrets";
import { type EngineName, engineOf, Foreign, Group, reading, vault } from "./parts.js";

interface Clusters {
  ns: string;
  engine: EngineName;
  /** The provider's. */
  kubeconfig: string;
  explicit?: string;
  givenTo: "engine" | "parent" | "secret";
  isLate?: boolean;
  cluster?: string;
}

export function withProvider({ ns, engine: kind, kubeconfig, explicit, givenTo, isLate, cluster }: Clusters) {
  const text = isLate ? new Foreign("maker").value.apply(() => kubeconfig) : kubeconfig;
  const providers = [new k8s.Provider("theirs", { kubeconfig: pulumi.secret(text), cluster })];
  const opts = { engine: { providers }, parent: { parent: new Group("platform", { providers }) }, secret: {} }[givenTo];
  const engine =
    kind === "direct"
      ? new DirectSync("cluster", { kubeconfig: explicit }, opts)
      : new Operator("eso", { install: false, kubeconfig: explicit }, opts);
  const store = new SecretStore("vault", { engine, namespace: ns, provider: vault() });
  new ExternalSecret("db", { store, ...reading(ns, "a") }, givenTo === "secret" ? { providers } : {});
}

export function hooksAndTransforms({ ns }: { ns: string }) {
  const store = new SecretStore("vault", { engine: engineOf(), namespace: ns, provider: vault() });
  const announce = new pulumi.ResourceHook("announce", ({ name }) => console.log(`hook ran for ${name}`));
  const transforms: pulumi.ResourceTransform[] = [
    ({ props, opts, custom }) =>
      custom ? { props, opts: { ...opts, retainOnDelete: true, hooks: { afterCreate: [announce] } } } : undefined,
  ];
  new ExternalSecret(
    "db",
    { store, ...reading(ns, "a") },
    { transforms, hooks: { afterCreate: [announce] }, hideDiffs: ["data"] },
  );
}

export function keyFromValue({ ns, engine, target }: { ns: string; engine: EngineName; target?: string }) {
  const store = new SecretStore("vault", { engine: engineOf(engine), namespace: ns, provider: vault() });
  const template = { templateFrom: [{ literal: "{{ .a }}: x", target }], data: { plain: "y" } };
  return {
    keys: new ExternalSecret("db", { store, ...reading(ns, "a"), template, forceSync: String(Date.now()) }).keys,
  };
}

/** Not a Pulumi program: it runs two inline ones at once, in its own process. One of them has a failure. */
export async function twoInline({ namespaces }: { namespaces: string[] }) {
  const run = async (ns: string, index: number) => {
    let members = ["a", "b"];
    const program = async () => {
      new Foreign("foreign", { fails: index === 0 && members.length === 1 });
      const store = new SecretStore("vault", { engine: engineOf(), namespace: ns, provider: vault() });
      new SecretSet("set", { store, secrets: Object.fromEntries(members.map((name) => [name, reading(ns, "a")])) });
    };
    const workDir = `${process.cwd()}/${ns}`;
    mkdirSync(workDir);
    const stack = await pulumi.automation.LocalWorkspace.createStack(
      { projectName: "inline", stackName: ns, program },
      { workDir },
    );
    await stack.setConfig("pulumi:autonaming.mode", { value: "verbatim" }, true);
    await stack.up();
    members = ["a"];
    return stack.up({ continueOnError: true }).then(
      () => "succeeded",
      () => "failed",
    );
  };
  console.log(JSON.stringify(await Promise.all(namespaces.map(run))));
}
