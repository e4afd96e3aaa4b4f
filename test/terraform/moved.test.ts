// The lab has no kubectl provider, so its state is given here as its documentation has it.
import { expect, it } from "vitest";
import { Diagnostics } from "../../terraform/provider/diagnostics.js";
import { moveResource } from "../../terraform/provider/resources/importing.js";
import { RESOURCES } from "../../terraform/provider/schema/blocks.js";

const type = "externalsecrets_secret";
const move = (kind: string) =>
  moveResource(
    { type, own: { key: "k" }, diagnostics: new Diagnostics(RESOURCES[type].shape, {}) },
    "kubectl_manifest",
    { kind, name: "db", namespace: "shop", yaml_body: "a value" },
  );

it("takes only the name from a kubectl_manifest, and only from one of the right kind", () => {
  expect(move("ExternalSecret")).toEqual({
    state: { id: "shop/db", name: "db", namespace: "shop" },
    own: { key: "k", imported: ["shop/db"] },
  });
  expect(() => move("Deployment")).toThrow(
    "a Deployment in kubectl_manifest cannot be moved to externalsecrets_secret",
  );
});
