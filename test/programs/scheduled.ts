// A schedule together with the other features.
import * as eso from "pulumi-external-secrets";
import { vault } from "./parts.js";

interface Given {
  ns: string;
  team?: string;
  mountPath: string;
  schedule: eso.DirectSyncArgs["schedule"];
  label?: string;
}

export function together({ ns: namespace, team, mountPath, schedule, label = "db" }: Given) {
  const engine = new eso.DirectSync("cluster", { schedule });
  const store = new eso.SecretStore("vault", { engine, namespace, provider: vault() });
  const remote = { key: namespace, property: "v" };
  const db = new eso.ExternalSecret(label, { store, name: "db", data: { v: remote } });
  for (const key of ["a", "b"])
    new eso.ExternalSecret(`merge-${key}`, { store, name: "shared", onExisting: "merge", data: { [key]: remote } });
  new eso.ExternalSecret("kept", { store, generate: { password: {}, keepIn: `${namespace}/kept` } });
  new eso.ExternalSecret("filled", {
    store,
    data: { v: remote },
    template: { templateFrom: [{ configMap: { name: "templates", items: [{ key: "url" }] } }] },
  });
  new eso.Parameters("document", { engine, namespace, document: { v: eso.Parameters.secretKey(db.secretName, "v") } });
  if (!team) return;
  const auth = { kubernetes: { mountPath, role: team, serviceAccountRef: { name: "secrets" } } };
  const tenant = new eso.Tenant(team, { engine, provider: vault({ auth }) });
  new eso.ExternalSecret("of-team", { store: tenant.store as eso.Store, dataFrom: [{ extract: `${team}/db` }] });
}

export function twoClusters({ ns, kubeconfig }: { ns: string; kubeconfig: string }) {
  for (const [name, args] of Object.entries({ near: {}, far: { kubeconfig } }))
    new eso.ExternalSecret(name, { engine: new eso.DirectSync(name, args), namespace: ns, generate: { password: {} } });
}
