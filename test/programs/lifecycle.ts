// One program for every way in which declarations can come, go and move. A test describes it as data.
import * as pulumi from "@pulumi/pulumi";
import {
  ClusterExternalSecret,
  ClusterSecretStore,
  ExternalSecret,
  PushSecret,
  SecretSet,
  SecretStore,
} from "pulumi-external-secrets";
import { type EngineName, engineOf, Foreign, Group, reading, vault } from "./parts.js";

export interface Declared {
  /** A set has several Secrets, or none. */
  secrets: string | string[];
  options?: pulumi.ComponentResourceOptions;
  /** The options of a component of the user's own, which is then its parent. */
  parent?: pulumi.ComponentResourceOptions;
  /** Takes an input from the foreign resource, or is made inside an `apply` on its value or its id. */
  waits?: "input" | "apply" | "id";
  /** Its remote key does not exist. */
  isBroken?: boolean;
  deletedWithForeign?: boolean;
  /** A ClusterExternalSecret for the one namespace. */
  isFanOut?: boolean;
}

export interface Layout {
  ns: string;
  engine?: EngineName;
  server?: string;
  token?: string;
  /** By the resource's name. A Secret whose name starts with "merged" is merged into. */
  resources: Record<string, Declared>;
  /** The Secret "made", whose password is pushed to "NAMESPACE/made". It needs the Secret "token-credentials". */
  made?: { resource: string; version: number };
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
  made,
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
  const auth = { tokenSecretRef: { name: "token-credentials", key: "token", namespace: ns } };
  const shared =
    made && new ClusterSecretStore("shared", { engine: store.engine, name: ns, provider: vault({ auth }) });
  if (made) {
    const secret = new ExternalSecret(made.resource, {
      store,
      name: "made",
      generate: { password: {}, version: made.version },
    });
    new PushSecret(made.resource, { store, name: "made", secret, key: `${ns}/made`, deletionPolicy: "Delete" });
  }

  function declare(
    resource: string,
    { secrets, options, parent, waits, isBroken, deletedWithForeign, isFanOut }: Declared,
  ) {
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
    if (isFanOut) {
      const place = { name: secrets, namespaces: [namespace ?? ns], clusterExternalSecretName: `${ns}-${secrets}` };
      return new ClusterExternalSecret(resource, { store: shared, ...place, ...contentOf(secrets) }, opts).secretName;
    }
    const { secretName, keys, revision } = new ExternalSecret(
      resource,
      { store, namespace, name: secrets, ...contentOf(secrets) },
      opts,
    );
    return { secretName, keys, revision };
  }

  for (const [resource, declared] of Object.entries(resources)) {
    const awaited = declared.waits === "apply" ? other?.value : declared.waits === "id" ? other?.id : undefined;
    outputs[resource] = awaited ? awaited.apply(() => declare(resource, declared)) : declare(resource, declared);
  }
  return outputs;
}
