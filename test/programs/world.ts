// The declarations of the suite that all hosts share.
import * as eso from "pulumi-external-secrets";
import { vaultOf, type World } from "../hosts/world.js";
import type { EngineName } from "./parts.js";

interface Given {
  ns: string;
  engine: EngineName;
  render?: eso.OperatorArgs["render"];
  world: World;
}

export function declare({ ns: namespace, engine: kind, render, world }: Given) {
  const engine =
    kind === "direct"
      ? new eso.DirectSync("cluster", { schedule: world.schedule })
      : new eso.Operator("eso", { install: false, namespace, render });
  const storeOf = (name: string, vault = {}) =>
    new eso.ClusterSecretStore(name, { engine, provider: vaultOf(namespace, vault) as eso.StoreProvider });
  const each = <Form, Generations>(forms: Record<string, Form> = {}, make: (name: string, form: Form) => Generations) =>
    Object.fromEntries(Object.entries(forms).map(([name, form]) => [name, make(name, form)]));
  const store = storeOf(namespace);
  const stores = each(world.stores, (name, vault) => storeOf(`${namespace}-${name}`, vault));
  const secrets = each(world.secrets, (name, form) => new eso.ExternalSecret(name, { store, namespace, ...form }));
  const set = world.set && new eso.SecretSet("set", { store, namespace, secrets: world.set });
  const tenants = each(world.tenants, (name, form) => {
    const auth = { tokenSecretRef: { name: "token", key: "token" } };
    const provider =
      kind === "direct"
        ? vaultOf(namespace, { auth })
        : vaultOf(namespace, { auth: { token: process.env.VAULT_TOKEN } });
    return new eso.Tenant(name, {
      engine,
      provider: provider as eso.StoreProvider,
      namespaceLabels: { spread: namespace },
      ...form,
    });
  });
  const afterTenants = { dependsOn: Object.values(tenants) };
  const namespaceSelector = { matchLabels: { spread: namespace } };
  each(
    world.fanOuts,
    (name, form) =>
      new eso.ClusterExternalSecret(
        name,
        {
          store,
          namespaceSelector,
          clusterExternalSecretName: `${namespace}-${name}`,
          ...form,
        },
        afterTenants,
      ),
  );
  const pushes = each(world.pushes, (name, { secret, store: other = "", ...form }) => {
    const source = secrets[secret] ?? (world.set?.[secret] && set?.secret(secret)) ?? secret;
    return new eso.PushSecret(name, { store: stores[other] ?? store, namespace, secret: source, ...(form as object) });
  });
  const afterPushes = { dependsOn: Object.values(pushes) };
  each(world.readers, (name, form) => new eso.ExternalSecret(name, { store, namespace, ...form }, afterPushes));
}
