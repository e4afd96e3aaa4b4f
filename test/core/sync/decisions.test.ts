// What a declaration is, and whether an object may be deleted.
import { expect, it } from "vitest";
import { identify } from "../../../core/engine/identify.js";
import { UNKNOWN } from "../../../core/schema/parse.js";
import { mayDelete } from "../../../core/sync/claims/proof.js";
import { Identities, overlaps } from "../../../core/sync/run/identity.js";

const secret = (name?: string, namespace?: string, more = {}) => ({ kind: "Secret", name, namespace, ...more });
const key = (name?: string, more = {}) => ({ kind: "RemoteKey", name, ...more });

it.each([
  ["ExternalSecret", {}, [secret("app", "shop")]],
  ["ExternalSecret", { labels: UNKNOWN, target: { name: "db" } }, [secret("db", "shop")]],
  ["ExternalSecret", { name: UNKNOWN }, [secret(undefined, "shop")]],
  ["ExternalSecret", { namespace: UNKNOWN }, [secret("app")]],
  ["ExternalSecret", { generate: { keepIn: "apps/db", version: UNKNOWN } }, [secret("app", "shop"), key("apps/db")]],
  ["ClusterExternalSecret", { namespaceSelector: UNKNOWN }, [secret("app")]],
  ["SecretSet", { secrets: { a: {}, b: { name: UNKNOWN } } }, [secret("a", "shop"), secret(undefined, "shop")]],
  ["SecretSet", { secrets: UNKNOWN }, [secret()]],
  ["PushSecret", { values: UNKNOWN, data: { a: { key: "apps/a" }, b: { key: UNKNOWN } } }, [key("apps/a"), key()]],
  [
    "VaultRole",
    { name: "shop", server: "https://a", prefixes: UNKNOWN },
    [{ kind: "VaultPolicy", name: "shop", server: "https://a" }],
  ],
])("identifies a %s of %o", (kind, form, identities) => {
  expect(identify(kind, form, { defaultName: "app", namespace: "shop" })).toEqual(identities);
});

it.each([
  ["one Secret", secret("a", "x"), secret("a", "x"), true],
  ["an unknown name", secret(undefined, "x"), secret("a", "x"), true],
  ["an unknown name elsewhere", secret(undefined, "y"), secret("a", "x"), false],
  ["two clusters", secret("a", "x", { server: "1" }), secret("a", "x", { server: "2" }), false],
  ["merges of other keys", secret("a", "x", { parts: ["k"] }), secret("a", "x", { parts: ["l"] }), false],
  ["a merge and the whole", secret("a", "x", { parts: ["k"] }), secret("a", "x"), true],
  ["two spellings of a key", key("secret/data/db", { path: "p" }), key("db", { path: "p" }), true],
  ["one name in two mounts", key("db", { path: "p" }), key("db", { path: "q" }), false],
  [
    "one role's name in two Vaults",
    { kind: "VaultRole", name: "a", server: "1" },
    { kind: "VaultRole", name: "a", server: "2" },
    false,
  ],
])("%s", (_, a, b, isOverlap) => {
  expect([overlaps(a, b), overlaps(b, a), Identities.of([a]).has(b), Identities.of([b]).has(a)]).toEqual(
    Array(4).fill(isOverlap),
  );
});

const DOUBT = { reason: "a resource failed", fix: "Run again" };
it.each([
  [{}, "delete"],
  [{ declared: [secret("a", "x")] }, "declared"],
  [{ declared: [secret()] }, "declared"],
  [{ declared: [secret("b", "x")] }, "delete"],
  [{ doubts: [DOUBT] }, "doubt"],
  [{ doubts: [{ ...DOUBT, ifDeclared: true }] }, "delete"],
  [{ doubts: [{ ...DOUBT, ifDeclared: true }], declared: [secret("a", "x")] }, "doubt"],
  [{ isDestroy: true, doubts: [DOUBT], declared: [secret("a", "x")] }, "delete"],
])("the evidence %j gives %s", ({ declared = [], doubts = [], isDestroy }, is) => {
  expect(mayDelete(secret("a", "x"), { isDestroy, doubts, declared: Identities.of(declared) }).is).toBe(is);
});
