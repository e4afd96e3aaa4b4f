// The lab has no kubectl provider, so its state is given here as its documentation has it.

import { expect, it } from "vitest";
import { Diagnostics } from "../../terraform/provider/diagnostics.js";
import { importResource, moveResource } from "../../terraform/provider/resources/importing.js";
import { RESOURCES } from "../../terraform/provider/schema/blocks.js";
import { plain } from "../../terraform/provider/schema/dynamic.js";

const type = "externalsecrets_secret";
const call = () => ({ type, stored: { key: "k" }, diagnostics: new Diagnostics(RESOURCES[type].shape, {}) });
const move = (kind: string) =>
  moveResource(call(), "kubectl_manifest", { kind, name: "db", namespace: "shop", yaml_body: "a value" });

it("takes only the name from a kubectl_manifest, and only from one of the right kind", () => {
  expect(move("ExternalSecret")).toEqual({
    state: { id: "shop/db", name: "db", namespace: "shop" },
    stored: { key: "k", imported: ["shop/db"] },
  });
  expect(() => move("Deployment")).toThrow(
    "a Deployment in kubectl_manifest cannot be moved to externalsecrets_secret",
  );
});

it("imports what a rendered ExternalSecret's annotations say, and none of a GitOps controller's marks", async () => {
  const metadata = {
    name: "db",
    namespace: "shop",
    labels: { team: "shop", "kustomize.toolkit.fluxcd.io/name": "secrets" },
    annotations: {
      "argocd.argoproj.io/tracking-id": "shop:external-secrets.io/ExternalSecret:shop/db",
      "pulumi-external-secrets/version": "3",
      "pulumi-external-secrets/restart": "Deployment/api",
    },
  };
  const spec = { dataFrom: [{ sourceRef: { generatorRef: { kind: "Password", name: "db" } } }] };
  const run = { settings: {}, api: () => ({ get: async () => ({ kind: "ExternalSecret", metadata, spec }) }) };
  expect(plain(RESOURCES[type].shape, (await importResource(call(), "shop/db", run)).state)).toEqual({
    id: "shop/db",
    name: "db",
    namespace: "shop",
    labels: { team: "shop" },
    data_from: [{ source_ref: { generator_ref: { kind: "Password", name: "db" } } }],
    generate: { version: "3" },
    restart: [{ kind: "Deployment", name: "api" }],
  });
});

it("imports which entries are optional, and says which labels a template leaves out", async () => {
  const metadata = {
    name: "db",
    namespace: "shop",
    labels: { team: "shop" },
    annotations: { "pulumi-external-secrets/optional": "data.extra,dataFrom[0]" },
  };
  const spec = {
    target: { template: { type: "Opaque" } },
    data: [{ secretKey: "extra", remoteRef: { key: "extra" } }],
    dataFrom: [{ extract: { key: "db" } }],
  };
  const run = { settings: {}, api: () => ({ get: async () => ({ kind: "ExternalSecret", metadata, spec }) }) };
  const importing = call();
  expect(plain(RESOURCES[type].shape, (await importResource(importing, "shop/db", run)).state)).toEqual({
    id: "shop/db",
    name: "db",
    namespace: "shop",
    template: { type: "Opaque" },
    data: { extra: { key: "extra", optional: true } },
    data_from: [{ extract: { key: "db" }, optional: true }],
  });
  expect(JSON.stringify(importing.diagnostics)).toContain("never reach its Secret, and are left out: team");
});
