// The SDK speaks to 1Password's own servers alone, so it is replaced at its boundary.
import * as sdk from "@1password/sdk";
import { beforeEach, expect, it, vi } from "vitest";
import { loadPeer } from "../../../core/net/sdk.js";
import { encode } from "../../support/cluster.js";
import { evaluate, push, QUICK, storeOf, unpush } from "../../support/direct.js";

vi.mock("@1password/sdk", async (original) => ({ ...(await original()), createClient: vi.fn() }));

const field = (title: string, value: string, more = {}) => ({
  id: title,
  title,
  value,
  fieldType: "Concealed",
  ...more,
});
const item = (id: string, title: string, fields: object[], more = {}) => ({
  id,
  title,
  fields,
  files: [],
  sections: [],
  tags: [],
  category: "Login",
  ...more,
});
const storeWith = (place: object = { vault: "shop" }) =>
  storeOf({ onepasswordSDK: { ...place, auth: { token: "ops_canary" } } }, QUICK);
const read = async (key: string) => (await evaluate(storeWith(), [{ data: { v: key }, deletionPolicy: "Delete" }]))[0];

let items: Map<string, ReturnType<typeof item>>;
let client: sdk.Client;

beforeEach(() => {
  const db = item(
    "1",
    "db",
    [field("password", "pä\n"), field("host", "h", { sectionId: "s" }), field("otp", "seed", { fieldType: "Totp" })],
    {
      sections: [{ id: "s", title: "primary" }],
      files: [{ attributes: { id: "f", name: "ca.der" } }],
      tags: ["prod"],
    },
  );
  items = new Map([db, item("2", "twin", [field("password", "a")]), item("3", "twin", [])].map((one) => [one.id, one]));
  client = {
    vaults: { list: async () => [{ id: "v", title: "shop" }] },
    items: {
      list: vi.fn(async () => [...items.values()].map(({ id, title, tags }) => ({ id, title, tags }))),
      get: vi.fn(async (_, id) => structuredClone(items.get(id))),
      put: vi.fn(async (next) => items.set(next.id, next)),
      create: vi.fn(async (made) => items.set(`n${items.size}`, item(`n${items.size}`, made.title, made.fields, made))),
      delete: async (_, id) => void items.delete(id),
      files: { read: async () => Uint8Array.from([0xfe, 0]) },
    },
    secrets: {
      resolve: vi.fn(() =>
        Promise.reject(new Error("error resolving secret reference: no item matched the secret reference query")),
      ),
    },
    environments: {
      getVariables: async () => ({
        variables: [
          { name: "A", value: "1" },
          { name: "B", value: "2" },
        ],
      }),
    },
  };
  vi.mocked(sdk.createClient).mockReset().mockResolvedValue(client);
});

it("reads an item once for all of its keys, and leaves to the SDK what only it can work out", async () => {
  client.secrets.resolve.mockImplementation(async (reference) => reference);
  const results = await evaluate(storeWith(), [
    { data: { a: "db/password", b: "/1/primary/host", c: "db/otp?attribute=otp" } },
    { dataFrom: [{ extract: "db" }] },
    { dataFrom: [{ find: { tags: { prod: "" }, name: { regexp: "^(ca|ho)" } } }] },
  ]);
  expect(results).toEqual([
    encode({ a: "pä\n", b: "h", c: "op://v/db/otp?attribute=otp" }),
    encode({ password: "pä\n", host: "h", otp: "seed" }),
    encode({ host: "h", "ca.der": Buffer.from([0xfe, 0]) }),
  ]);
  expect(
    [sdk.createClient, client.items.list, client.items.get, client.secrets.resolve].map(
      ({ mock }) => mock.calls.length,
    ),
  ).toEqual([1, 1, 1, 1]);
});

it("guesses at no twin, and deletes nothing for a missing key", async () => {
  expect((await read("twin/password")).message).toContain('there are 2 items with the title "twin"');
  expect(await read("2/password")).toEqual(encode({ v: "a" }));
  expect(await read("absent/password")).toMatchObject({ kind: "missing" });
});

it.each([
  [new sdk.RateLimitExceededError("canary"), /quota of requests to 1Password is spent/, 1],
  [new Error("you don't have the right permissions: canary"), /is denied/, 1],
  [new Error("error sending request: canary"), /cannot be reached/, 4],
  [new sdk.AuthExpiredError("canary"), /login token was refused/, 3],
])("says what %s means, and not what it says", async (error, meaning, tries) => {
  client.items.get.mockRejectedValue(error);
  const { message } = await read("db/password");
  expect(message).toMatch(meaning);
  expect(message).not.toContain("canary");
  expect(client.items.get).toHaveBeenCalledTimes(tries);
});

it("reads an Environment, which takes no push", async () => {
  const store = storeWith({ environment: "e" });
  expect(await evaluate(store, [{ data: { v: "A" } }, { dataFrom: [{ extract: "any" }] }])).toEqual([
    encode({ v: "1" }),
    encode({ A: "1", B: "2" }),
  ]);
  await expect(push(store, { key: "k", values: { a: "b" } })).rejects.toThrow("is read-only");
});

it("makes one item though the answer is lost, writes no second time, and leaves the rest of an item", async () => {
  const create = client.items.create.getMockImplementation();
  client.items.create.mockImplementationOnce((made) =>
    create(made).then(() => Promise.reject(new Error("error sending request"))),
  );
  const form = { values: { v: "x" }, data: { v: "new" } };
  const recorded = await push(storeWith(), form, await push(storeWith(), form));
  expect([
    await read("new/password"),
    client.items.create.mock.calls.length,
    client.items.put.mock.calls.length,
  ]).toEqual([encode({ v: "x" }), 1, 0]);
  await unpush(storeWith(), recorded);
  expect([...items.keys()]).toEqual(["1", "2", "3"]);

  const before = structuredClone(items.get("1"));
  await expect(push(storeWith(), { values: { v: "x" }, data: { v: "db" } })).rejects.toThrow("someone else wrote");
  await unpush(storeWith(), await push(storeWith(), { key: "db", values: { port: "1" } }));
  expect([items.get("1"), client.items.put.mock.calls.length]).toEqual([before, 2]);
});

it("the real SDK refuses what is no token, without a request", async () => {
  vi.mocked(sdk.createClient).mockImplementation((await vi.importActual<typeof sdk>("@1password/sdk")).createClient);
  expect((await read("db/password")).message).toMatch(/^(?!.*canary).*Give the token of a service account/);
});

it("an SDK that is not installed gives the command", async () => {
  const name = "@1password/absent";
  await expect(loadPeer(name, () => import(name))).rejects.toThrow("Run `npm install @1password/absent`");
});
