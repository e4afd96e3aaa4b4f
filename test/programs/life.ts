// Generators, pushes, fan-out and restarts in one program. A test describes it as data.
import type * as kubernetes from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import * as eso from "pulumi-external-secrets";
import { type EngineName, Foreign, vault } from "./parts.js";

type Own<Args> = Record<string, Omit<Args, "store">>;

export interface Life {
  ns: string;
  engine?: EngineName | eso.OperatorArgs;
  direct?: eso.DirectSyncArgs;
  /** The cluster store, which has the namespace's name unless it says otherwise. */
  store?: Partial<eso.ClusterSecretStoreArgs> | "existing" | "none";
  secrets?: Own<eso.ExternalSecretArgs>;
  set?: eso.SecretSetArgs["secrets"];
  /** A `secret` that names one of `secrets` stands for that component. */
  pushes?: Own<eso.PushSecretArgs>;
  clusterPushes?: Own<eso.ClusterPushSecretArgs>;
  fanOuts?: Own<eso.ClusterExternalSecretArgs>;
  manifests?: Omit<eso.ManifestsArgs, "engine">;
  /** Pushes PUSHED of the environment, as the secret Output of another resource would be. */
  pushesOutput?: Omit<eso.PushSecretArgs, "store">;
  /** A Deployment of Pulumi's own, which uses the Secret "db". */
  deployment?: string;
  plainSecret?: { name: string; retainOnDelete?: boolean };
  options?: pulumi.ComponentResourceOptions;
  foreign?: string;
}

const k8s = () => require("@pulumi/kubernetes") as typeof kubernetes;

function storeOf({ ns, store = {} }: Life, engine: eso.Engine) {
  if (store === "existing") return eso.ClusterSecretStore.existing("platform", { engine, name: ns });
  if (store === "none") return undefined;
  const token = new pulumi.Config().getSecret("token");
  return new eso.ClusterSecretStore("vault", {
    engine,
    name: ns,
    provider: vault(token && { auth: { token } }),
    ...store,
  });
}

export function life(given: Life) {
  const { ns: namespace, engine: kind = "direct", options } = given;
  const settings = kind === "operator" ? { install: false, namespace } : kind;
  const engine =
    settings === "direct" ? new eso.DirectSync("cluster", given.direct) : new eso.Operator("eso", settings);
  const store = storeOf(given, engine) as eso.Store;
  const each = <Args, Generations>(
    all: Record<string, Args> | undefined,
    make: (name: string, args: Args) => Generations,
  ) => Object.fromEntries(Object.entries(all ?? {}).map(([name, args]) => [name, make(name, args)]));

  const secrets = each(
    given.secrets,
    (name, args) => new eso.ExternalSecret(name, { store, engine, namespace, ...args }, options),
  );
  if (given.set) new eso.SecretSet("set", { store, engine, namespace, secrets: given.set });
  const fanOuts = each(given.fanOuts, (name, args) => new eso.ClusterExternalSecret(name, { store, engine, ...args }));
  each(
    given.pushes,
    (name, { secret, ...args }) =>
      new eso.PushSecret(name, { store, namespace, secret: secrets[String(secret)] ?? secret, ...args }),
  );
  each(given.clusterPushes, (name, args) => new eso.ClusterPushSecret(name, { store, ...args }));
  if (given.manifests) new eso.Manifests("files", { engine, ...given.manifests });
  if (given.foreign) new Foreign("foreign", { value: given.foreign });
  if (given.pushesOutput) {
    const url = pulumi.secret(new Foreign("queue").value.apply(() => process.env.PUSHED ?? ""));
    new eso.PushSecret("queue", { store, namespace, values: { url }, ...given.pushesOutput });
  }
  if (given.plainSecret) {
    const { name, retainOnDelete } = given.plainSecret;
    new (k8s().core.v1.Secret)(
      "plain",
      { metadata: { name, namespace }, stringData: { password: "from before" } },
      { retainOnDelete },
    );
  }
  if (given.deployment) {
    const labels = { app: given.deployment };
    const containers = [
      { name: "app", image: "example.invalid/app", envFrom: [{ secretRef: { name: secrets.db?.secretName } }] },
    ];
    new (k8s().apps.v1.Deployment)(given.deployment, {
      metadata: { name: given.deployment, namespace, annotations: { "pulumi.com/skipAwait": "true" } },
      spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
    });
  }
  return {
    secrets: each(secrets, (_, { metadata, status }) => ({ metadata, status })),
    fanOuts: each(fanOuts, (_, { namespaces }) => namespaces),
  };
}
