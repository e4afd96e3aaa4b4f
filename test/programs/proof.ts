// Programs in which a delete once took what was still wanted.
import * as pulumi from "@pulumi/pulumi";
import * as library from "pulumi-external-secrets";
import { Foreign, reading, vault } from "./parts.js";

const plugin = require("../support/remote.js") as typeof library;

export interface Pushing {
  ns: string;
  name: string;
  kubeconfig?: string;
  /** Adds a Secret from the plugin, once the push is done. */
  addsPlugin?: boolean;
}

export function pushing({ ns, name, kubeconfig, addsPlugin }: Pushing) {
  const engine = new library.DirectSync("cluster", { kubeconfig });
  const store = new library.SecretStore("vault", { engine, namespace: ns, provider: vault() });
  const push = new library.PushSecret(name, {
    store,
    values: { a: "pushed" },
    key: `${ns}/pushed`,
    deletionPolicy: "Delete",
  });
  if (!addsPlugin) return;
  const late = new plugin.DirectSync("plugin", {}, { dependsOn: push });
  new plugin.ExternalSecret("late", { engine: late, namespace: ns, generate: { uuid: {} } });
}

/** `throws` fails the program once the Secret is written. */
export function throwing({ ns, name, throws }: { ns: string; name: string; throws?: boolean }) {
  const store = new library.SecretStore("vault", {
    engine: new library.DirectSync("cluster"),
    namespace: ns,
    provider: vault(),
  });
  new library.ExternalSecret("db", { store, name, ...reading(ns, "a") }).secretName.apply(() => {
    if (throws) throw new Error("It throws on purpose.");
  });
}

/** The Secret is declared by a component of the user's own provider, once a resource of the program is there. */
export function throughOwnProvider({ ns, name, foreign }: { ns: string; name: string; foreign?: { fails?: boolean } }) {
  const declare = () => new pulumi.ComponentResource("own:index:App", "app", { ns, name }, {}, true);
  if (foreign) new Foreign("foreign", foreign).value.apply(declare);
  else declare();
}

export function ownProvider() {
  const construct = async (
    resource: string,
    type: string,
    { ns, name }: pulumi.Inputs,
    options: pulumi.ComponentResourceOptions,
  ) => {
    const parent = new pulumi.ComponentResource(type, resource, {}, options);
    const engine = new library.DirectSync("cluster", {}, { parent });
    const store = new library.SecretStore("vault", { engine, namespace: ns, provider: vault() }, { parent });
    new library.ExternalSecret("db", { store, name, ...reading(ns, "a") }, { parent });
    return { urn: parent.urn, state: {} };
  };
  void pulumi.provider.main({ version: "1.0.0", construct }, process.argv.slice(2));
}
