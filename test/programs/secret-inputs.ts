import * as pulumi from "@pulumi/pulumi";
import { DirectSync, ExternalSecret, SecretStore } from "pulumi-external-secrets";
import { Foreign, reading, vault } from "./parts.js";

export function withKubeconfigText({ ns, kubeconfig, control }: { ns: string; kubeconfig: string; control: string }) {
  new Foreign("control", { value: pulumi.secret(control) });
  const store = new SecretStore("vault", {
    engine: new DirectSync("cluster", { kubeconfig: new pulumi.Config().getSecret("kubeconfig") ?? kubeconfig }),
    namespace: ns,
    provider: vault(),
  });
  new ExternalSecret("db", { store, ...reading(ns, "a") });
}
