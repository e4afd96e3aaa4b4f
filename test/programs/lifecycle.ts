// One program for every way in which declarations can come, go and move. A test describes it as data.
import * as pulumi from "@pulumi/pulumi";
import { ExternalSecret, SecretSet, SecretStore } from "pulumi-external-secrets";
import { type EngineName, engineOf, Foreign, Group, reading, vault } from "./parts.js";

export interface Declared {
  /** A set has several Secrets, or none. */
  secrets: string | string[];
  options?: pulumi.ComponentResourceOptions;
  /** The options of a component of the user's own, which is then its parent. */
  parent?: pulumi.ComponentResourceOptions;
  /** Takes an input from the foreign resource, or is made inside an `apply` on it. */
  waits?: "input" | "apply";
  /** Its remote key does not exist. */
  isBroken?: boolean;
  deletedWithForeign?: boolean;
}

export interface Layout {
  ns: string;
  engine?: EngineName;
  server?: string;
  token?: string;
  /** By the resource's name. A Secret whose name starts with "merged" is merged into. */
  resources: Record<string, Declared>;
  foreign?: { fails?: boolean; value?: string };
  /** Options that a stack transformation gives to every custom resource. */
  everywhere?: pulumi.CustomResourceOptions;
}

export function layout({
  ns,
  engine,
  server,
  token = process.env.VAULT_TOKEN,
  resources,
  foreign,
  everywhere,
}: Layout) {
  if (everywhere) {
    pulumi.runtime.registerStackTransformation(({ resource, props, opts }) =>
      pulumi.CustomResource.isInstance(resource) ? { props, opts: { ...opts, ...everywhere } } : undefined,
    );
  }
  const other = foreign && new Foreign("foreign", foreign);
  const provider = vault({ ...(server && { server }), auth: { token } });
  const store = new SecretStore("vault", { engine: engineOf(engine), namespace: ns, provider });
  const outputs: Record<string, unknown> = {};

  function declare(resource: string, { secrets, options, parent, waits, isBroken, deletedWithForeign }: Declared) {
    const contentOf = (name: string) => ({
      ...reading(isBroken ? "nowhere" : ns, "a"),
      onExisting: name.startsWith("merged") ? ("merge" as const) : undefined,
    });
    const namespace = waits === "input" ? other?.value.apply(() => ns) : undefined;
    const opts = {
      ...options,
      parent: parent && new Group(`${resource}-group`, parent),
      deletedWith: deletedWithForeign ? other : undefined,
    };
    if (Array.isArray(secrets)) {
      const members = Object.fromEntries(secrets.map((name) => [name, contentOf(name)]));
      return new SecretSet(resource, { store, namespace, secrets: members }, opts).secrets;
    }
    const { secretName, keys, revision } = new ExternalSecret(
      resource,
      { store, namespace, name: secrets, ...contentOf(secrets) },
      opts,
    );
    return { secretName, keys, revision };
  }

  for (const [resource, declared] of Object.entries(resources)) {
    outputs[resource] =
      declared.waits === "apply" ? other?.value.apply(() => declare(resource, declared)) : declare(resource, declared);
  }
  return outputs;
}
