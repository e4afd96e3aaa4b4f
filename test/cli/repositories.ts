// Small repositories, written as objects.
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import { manifest } from "../support/cli.js";

export type Files = Record<string, string | Buffer | object | object[]>;

export const yaml = (...objects: object[]) => objects.map((one) => stringify(one)).join("---\n");

export function repositoryOf(files: Files, root = mkdtempSync(join(process.env.LAB_DIR ?? tmpdir(), "repository-"))) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(
      join(root, path),
      typeof content === "string" || Buffer.isBuffer(content) ? content : yaml(...[content].flat()),
    );
  }
  return root;
}

export const MAIN = { kind: "ClusterSecretStore", name: "main" };
export const FAKE = { fake: { data: [{ key: "db", value: "example" }] } };
export const DATA = [{ secretKey: "password", remoteRef: { key: "db" } }];
export const store = (spec = {}) => manifest(MAIN.kind, MAIN.name, undefined, { provider: FAKE, ...spec });

/** A `namespace` of null leaves it out. */
export const secret = (spec = {}, name = "db", namespace: string | null = "shop") =>
  manifest("ExternalSecret", name, namespace ?? undefined, { secretStoreRef: MAIN, data: DATA, ...spec });
export const templated = (text: string, name?: string) =>
  secret({ target: { template: { data: { out: text } } } }, name);
export const kustomization = (fields: object) => ({
  apiVersion: "kustomize.config.k8s.io/v1beta1",
  kind: "Kustomization",
  ...fields,
});
export const FLUX = {
  apiVersion: "kustomize.toolkit.fluxcd.io/v1",
  kind: "Kustomization",
  metadata: { name: "shop" },
  spec: { postBuild: { substitute: { APP: "cart" } } },
};
export const CHART = { "web/Chart.yaml": { apiVersion: "v2", name: "web", version: "1.0.0" } };
