// What a push must do on every manager that takes one.
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { kube, putKv, vault } from "../../lab/clients.js";
import { startProxy } from "../../lab/proxy.js";
import { BACKENDS } from "../../stand-ins/registry.js";
import type { StandIn } from "../../stand-ins/stand-in.js";
import {
  decode,
  encode,
  getSecret,
  newAccount,
  newNamespace,
  putSecret,
  SECRET_RIGHTS,
  secretPath,
  unique,
} from "../../support/cluster.js";
import { evaluate, fakeProvider, push, QUICK, storeOf, unpush, vaultProvider } from "../../support/direct.js";

describe.each(BACKENDS.filter(({ pushes }) => pushes))("$name", ({ start, pushes }) => {
  let manager: StandIn;
  const store = () => storeOf(manager.provider, QUICK);
  const keyOf = (name: string) => manager.keyOf?.(name) ?? name;
  // Where the manager has fields, a value needs one.
  const property = pushes === "fields" ? "v" : undefined;
  const one = (v: string, more = {}) => ({ values: { v }, data: { v: { key: keyOf("db"), property } }, ...more });
  const read = async (at = property) => {
    const [data] = await evaluate(store(), [{ data: { v: { key: keyOf("db"), property: at } } }]);
    return data instanceof Error ? data.kind : decode(data).v;
  };

  beforeEach(async () => {
    manager = await start();
    await manager.put("other", "x");
    if (manager.books) manager.books.lagMs = 100;
  });
  afterEach(() => manager.server.close());

  it("writes exact text, and no new version of the same", async () => {
    const value = 'pä"ß\\ <🔑>\r\n.\n';
    const recorded = await push(store(), one(value));
    await push(store(), one(value), recorded);
    expect([await read(), manager.counts().writes]).toEqual([value, 1]);
    await push(store(), one("kept", { updatePolicy: "IfNotExists" }), recorded);
    await push(store(), one("second"), recorded);
    expect([await read(), manager.counts().writes]).toEqual(["second", 2]);
  });

  it("refuses another's value until it is adopted, and carries on from then", async () => {
    await manager.put("db", "theirs");
    const refusal = await push(store(), one("canary")).catch((error) => error);
    expect([refusal.message, await read()]).toEqual([
      expect.stringMatching(/^PushSecret "push", onExisting: (?!.*(theirs|canary)).*someone else wrote/),
      "theirs",
    ]);
    await push(store(), one("later"), await push(store(), one("ours", { onExisting: "adopt" })));
    expect(await read()).toBe("later");
  });

  it("outlasts a lost answer to a write", async () => {
    let isSpoilt = false;
    manager.server.spoil = async (request) => {
      const isWrite =
        manager.isWrite?.(request) ?? [btoa("canary"), "canary"].some((form) => request.body.includes(form));
      if (isSpoilt || !isWrite) return undefined;
      isSpoilt = true;
      return "cut after";
    };
    await push(store(), one("canary"));
    expect([isSpoilt, await read()]).toEqual([true, "canary"]);
  });

  it("deletes what it pushed", async () => {
    await unpush(store(), await push(store(), one("gone")));
    expect(await read()).toBe("missing");
  });

  if (pushes === "plain") {
    it("refuses a property, which would replace the whole value", async () => {
      await expect(
        push(store(), { values: { v: "x" }, data: { v: { key: keyOf("db"), property: "v" } } }),
      ).rejects.toThrow("has no properties");
    });
  } else {
    it("leaves the other properties, when it writes and when it deletes", async () => {
      await push(store(), { key: keyOf("db"), values: { host: "h", "tls.crt": "c" } });
      const recorded = await push(store(), { key: keyOf("db"), values: { password: "p" } });
      const dotted = pushes === "paths" ? "tls\\.crt" : "tls.crt";
      expect([await read("host"), await read(dotted), await read("password")]).toEqual(["h", "c", "p"]);
      await unpush(store(), recorded);
      expect([await read("host"), await read("password")]).toEqual(["h", "missing"]);
    });
  }
});

it("Vault: keeps a property that another writer adds meanwhile, and the key's own metadata", async () => {
  const [proxy, key] = [await startProxy(process.env.VAULT_ADDR), unique("race")];
  await putKv(key, { big: 1 });
  await vault("POST", `secret/metadata/${key}`, { custom_metadata: { team: "shop" } });
  let hasRaced = false;
  proxy.spoil = async ({ method, path }) => {
    if (hasRaced || method !== "POST" || !path.includes("/data/")) return undefined;
    hasRaced = true;
    return void (await putKv(key, { big: 1, theirs: "x" }));
  };
  await push(storeOf(vaultProvider({ server: proxy.url })), { key, values: { ours: "y" }, onExisting: "adopt" });
  expect((await vault("GET", `secret/data/${key}`)).data).toMatchObject({
    data: { big: 1, theirs: "x", ours: "y" },
    metadata: { custom_metadata: { team: "shop", "managed-by": "external-secrets" } },
  });
  proxy.close();
});

it("Kubernetes: pushes bytes, and writes over only what a push wrote", async () => {
  const [namespace, remoteNamespace] = [await newNamespace(), await newNamespace()];
  const { name } = await newAccount(namespace, SECRET_RIGHTS, undefined, remoteNamespace);
  const store = storeOf({ kubernetes: { remoteNamespace, auth: { serviceAccount: { name } } } }, { namespace });
  await putSecret(namespace, "source", { a: Buffer.from([0xfe, 0]) }, { type: "example.com/kind" });
  await putSecret(remoteNamespace, "theirs", { a: "x" });
  await expect(push(store, { secret: "source", key: "theirs" })).rejects.toThrow("someone else wrote");
  await push(store, { secret: "source", key: "copy" });
  expect(await getSecret(remoteNamespace, "copy")).toMatchObject({ type: "example.com/kind", data: { a: "/gA=" } });
  await expect(push(storeOf(vaultProvider(), { namespace }), { secret: "source", key: namespace })).rejects.toThrow(
    "is not text",
  );
  await kube("PATCH", secretPath(namespace, "source"), { data: encode({ a: "new" }) });
  await unpush(store, await push(store, { secret: "source", key: "copy" }));
  expect(await getSecret(remoteNamespace, "copy")).toBeUndefined();
});

it("says which stores take no push", async () => {
  await expect(push(storeOf(fakeProvider({})), { key: "k", values: { a: "b" } })).rejects.toThrow("is read-only");
});
