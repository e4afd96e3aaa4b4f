// Programs for the places where ESO, Flux, Reloader or a cloud has a rule of its own.
import {
  AwsPodIdentity,
  type AwsPodIdentityArgs,
  AwsRole,
  type AwsRoleSettings,
  AzureIdentity,
  ClusterSecretStore,
  CsiSecrets,
  type CsiSettings,
  DirectSync,
  ExternalSecret,
  type ExternalSecretSettings,
  GcpIdentity,
  IbmTrustedProfile,
  Operator,
  type OperatorSettings,
  SecretStore,
  type StoreProvider,
} from "pulumi-external-secrets";

interface Declared {
  ns?: string;
  /** Without it, the direct engine. */
  operator?: OperatorSettings;
  providers?: StoreProvider[];
  isClusterWide?: boolean;
  /** They read from the first store. */
  secrets?: Record<string, ExternalSecretSettings>;
  csi?: Omit<CsiSettings, "namespace">;
}

export function declared({
  ns: namespace = "shop",
  operator,
  providers = [],
  isClusterWide,
  secrets = {},
  csi,
}: Declared) {
  const engine = operator ? new Operator("eso", operator) : new DirectSync("cluster");
  const [store] = providers.map((provider, index) =>
    isClusterWide
      ? new ClusterSecretStore(`s${index}`, { engine, provider })
      : new SecretStore(`s${index}`, { engine, namespace, provider }),
  );
  if (!store) return {};
  if (csi) new CsiSecrets("csi", { store, namespace, ...csi });
  const made = Object.entries(secrets).map(([name, form]) => [
    name,
    new ExternalSecret(name, { store, namespace, ...form }).keys,
  ]);
  return Object.fromEntries(made);
}

export function podIdentity(args: AwsPodIdentityArgs) {
  new AwsPodIdentity("pods", args);
}

export function gcpIdentity({ secrets }: { secrets: string[] }) {
  const engine = new Operator("eso", { install: false, render: { directory: "out", tool: "flux" } });
  const cluster = { clusterName: "main", clusterLocation: "europe-west1", clusterProjectID: "hosts" };
  const { auth } = new GcpIdentity("shop", {
    engine,
    projectID: "shop",
    ...cluster,
    namespace: "shop",
    serviceAccount: "reader",
    secrets,
  });
  new SecretStore("gcp", { engine, namespace: "shop", provider: { gcpsm: { projectID: "shop", auth } } });
}

export function role(settings: AwsRoleSettings) {
  new AwsRole("role", settings);
}

export function azureIdentityWithTenant({ vaultId }: { vaultId: string }) {
  const engine = new Operator("eso", { install: false, render: { directory: "out", tool: "flux" } });
  const account = { namespace: "shop", serviceAccount: "secrets" };
  const { auth } = new AzureIdentity("shop", {
    ...account,
    resourceGroupName: "g",
    oidcIssuerUrl: "https://oidc.example.com",
    vaultId,
    secrets: ["db"],
  });
  new SecretStore("azure", {
    engine,
    namespace: "shop",
    provider: { azurekv: { vaultUrl: "https://shop.example.com", tenantId: "tenant", auth } },
  });
}

interface WithProfile {
  ns: string;
  provider: { ibm: { serviceUrl: string; auth: { containerAuth: { profile: string; tokenLocation: string } } } };
  clusterCrn: string;
  instanceId: string;
}

/** The lab's controller has its token elsewhere than a pod does, so the login is spelt out. */
export function withNewProfile({ ns: namespace, provider: { ibm }, ...cluster }: WithProfile) {
  const engine = new Operator("eso", { install: false, namespace });
  const { auth } = new IbmTrustedProfile("new", {
    ...cluster,
    namespace,
    serviceAccount: "eso",
    iamEndpoint: ibm.serviceUrl,
  });
  const { name: profile, serviceAccountRef } = auth.trustedProfile;
  const containerAuth = { ...ibm.auth.containerAuth, profile, serviceAccountRef };
  const store = new SecretStore("ibm", { engine, namespace, provider: { ibm: { ...ibm, auth: { containerAuth } } } });
  new ExternalSecret("db", { store, data: { v: "default/arbitrary/db" } });
}
