// What every backend must do.

import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { kube } from "../../lab/clients.js";
import type { Mishap } from "../../lab/proxy.js";
import { BACKENDS } from "../../stand-ins/registry.js";
import type { StandIn } from "../../stand-ins/stand-in.js";
import { encode, newNamespace, unique } from "../../support/cluster.js";
import { evaluate, QUICK, storeOf } from "../../support/direct.js";

describe.each(BACKENDS)("$name", ({ start, keyless, pages, takesAny404, hidesRetryAfter }) => {
  let manager: StandIn;
  let ref: object;
  const canary = unique("canary");
  const sound = encode({ v: canary });
  // Under "Delete", a failure that was taken for a missing key would pass in silence.
  const read = async (v = ref, provider = manager.provider, more = {}) =>
    (await evaluate(storeOf(provider, { ...QUICK, ...more }), [{ data: { v }, deletionPolicy: "Delete" }]))[0];
  const spoilReads = (mishap: Mishap, times = Infinity) => {
    let left = times;
    manager.server.spoil = (request) => (manager.isRead(request) && left-- > 0 ? mishap : undefined);
  };

  beforeEach(async () => {
    manager = await start();
    ref = await manager.put("app", canary);
  });
  afterEach(() => manager.server.close());

  it("gives exact bytes", async () => {
    const values = {
      lines: "a\r\nb\n",
      text: 'pä"ß\\ 🔑',
      json: '{"n": 12345678901234567890}',
      ...(manager.holdsBinary && { binary: Buffer.from([0xfe, 0xed, 0, 0x80]) }),
    };
    const data = Object.fromEntries(
      await Promise.all(Object.entries(values).map(async ([name, value]) => [name, await manager.put(name, value)])),
    );
    expect(await evaluate(storeOf(manager.provider, QUICK), [{ data }])).toEqual([encode(values)]);
  });

  it("tells missing from denied from a wrong login", async () => {
    expect(await evaluate(storeOf(manager.provider, QUICK), [{ data: { v: manager.refTo("absent") } }])).toMatchObject([
      { kind: "missing" },
    ]);
    expect(await read(ref, manager.wrongProvider)).toMatchObject({ kind: "denied" });
    await manager.deny("app");
    expect(await read(manager.refTo("app"))).toMatchObject({ kind: "denied" });
  });

  it("leaves an optional key out when it is missing, and for no other fault", async () => {
    const optionally = async (v: object) =>
      (await evaluate(storeOf(manager.provider, QUICK), [{ data: { v: ref, more: { ...v, optional: true } } }]))[0];
    expect(await optionally(manager.refTo("absent"))).toEqual(sound);
    expect(await optionally(ref)).toEqual(encode({ v: canary, more: canary }));
    await manager.put("closed", "x");
    await manager.deny("closed");
    expect(await optionally(manager.refTo("closed"))).toMatchObject({ kind: "denied" });
  });

  it.each<Mishap>([{ status: 429 }, { status: 503, body: canary }, "cut before", "cut after", "cut short"])(
    "outlasts %j twice, and fails if it lasts",
    async (mishap) => {
      spoilReads(mishap, 2);
      expect(await read()).toEqual(sound);
      spoilReads(mishap);
      const fault = await read();
      expect(fault).toMatchObject({ kind: "unavailable" });
      expect(fault.message).not.toContain(canary);
    },
  );

  if (!takesAny404) {
    it("takes no proxy's 404 for a deletion", async () => {
      spoilReads({ status: 404, body: "<html>Not Found</html>" });
      expect(await read()).toBeInstanceOf(Error);
      expect(await read({ ...ref, optional: true })).toBeInstanceOf(Error);
    });
  }

  it.each([200, 400, 401, 403, 409])(
    "passes on no value from a %i that is JSON cut short, or an error",
    async (status) => {
      const whole = JSON.stringify({ message: canary, messages: [canary], errors: [canary] });
      spoilReads({
        status,
        headers: { "content-type": "application/json" },
        body: status === 200 ? whole.slice(0, -2) : whole,
      });
      expect((await read()).message).toEqual(expect.stringMatching(/^(?!.*canary)./s));
    },
  );

  it("takes no refusal for a deletion by its code alone", async () => {
    const body = JSON.stringify({ error: { code: "SecretNotFound" } });
    spoilReads({ status: 400, headers: { "content-type": "application/json" }, body });
    expect(await read()).toBeInstanceOf(Error);
  });

  if (!hidesRetryAfter) {
    it("says that a quota is spent, and asks no more", async () => {
      const refs = await Promise.all(Array.from({ length: 5 }, (_, index) => manager.put(`k${index}`, "v")));
      spoilReads({ status: 429, headers: { "retry-after": "3600" } });
      const store = storeOf(manager.provider, { ...QUICK, limits: { concurrency: 1 } });
      for (const fault of await evaluate(
        store,
        refs.map((v) => ({ data: { v } })),
      ))
        expect(fault.message).toMatch(/the quota of requests to .* is spent until 20/);
      expect(manager.server.requests.filter(manager.isRead)).toHaveLength(1);
    });

    it("waits as long as Retry-After says", async () => {
      spoilReads({ status: 429, headers: { "retry-after": "1" } }, 1);
      expect(await read()).toEqual(sound);
      const [first, second] = manager.server.requests.filter(manager.isRead);
      expect(second.at - first.at).toBeGreaterThanOrEqual(990);
    });
  }

  it("gives up on a hang", async () => {
    spoilReads("hang");
    expect((await read(ref, manager.provider, { limits: { timeout: "200ms" } })).message).toContain(
      "did not answer within 0.2 s",
    );
  });

  it("logs in again when its token runs out mid-run, or says that it cannot", async () => {
    let reads = 0;
    manager.server.spoil = async (request) => {
      if (manager.isRead(request) && reads++ === 0) await manager.expire();
      return undefined;
    };
    expect(await read()).toMatchObject(manager.hasFixedToken ? { kind: "denied" } : sound);
    expect(manager.server.requests.filter(manager.isRead).length).toBeGreaterThan(manager.hasFixedToken ? 0 : 1);
  });

  it("spends one login and at most one read a key on 1,000 Secrets", async () => {
    const refs = await Promise.all(Array.from({ length: 100 }, (_, index) => manager.put(`k${index}`, `v${index}`)));
    const results = await evaluate(
      storeOf(manager.provider, QUICK),
      Array.from({ length: 1000 }, (_, index) => ({ data: { v: refs[index % 100] } })),
    );
    expect(results).toEqual(results.map((_, index) => encode({ v: `v${index % 100}` })));
    expect(manager.counts().logins).toBe(1);
    expect(manager.counts().reads).toBeLessThanOrEqual(100);
  });

  if (pages) {
    it("finds over every page, an empty one too, and fails with any one of them", async () => {
      const values = Object.fromEntries(Array.from({ length: 25 }, (_, index) => [`db${index}`, `v${index}`]));
      for (const [name, value] of Object.entries(values)) await manager.put(name, value);
      const find = () =>
        evaluate(storeOf(manager.provider, QUICK), [
          { dataFrom: [{ find: { name: { regexp: "^db" } } }], deletionPolicy: "Delete" },
        ]);
      expect(await find()).toEqual([encode(values)]);
      manager.server.spoil = (request) => (manager.isLaterPage(request) ? { status: 500 } : undefined);
      expect(await find()).toMatchObject([{ kind: "unavailable" }]);
    });
  }

  if (keyless) {
    it("outlasts the refusals of an identity that is new, for a time", async () => {
      const namespace = await newNamespace();
      const { provider, annotations, trust } = manager.keyless;
      await kube("POST", `/api/v1/namespaces/${namespace}/serviceaccounts`, { metadata: { name: "new", annotations } });
      const store = storeOf(provider({ namespace, name: "new" }), { ...QUICK, usesDeclaredIdentity: true });
      const patiently = (ms: number) => evaluate(store, [{ data: { v: ref } }], ms);
      expect(await patiently(200)).toMatchObject([{ kind: "denied" }]);
      let logins = 0;
      manager.server.spoil = ({ method }) => void (method === "POST" && ++logins === 2 && trust(`${namespace}/new`));
      expect(await patiently(5000)).toEqual([sound]);
    });

    it("logs in as the store's service account, and as no other", async () => {
      const namespace = await newNamespace();
      const { provider, annotations, trust } = manager.keyless;
      for (const name of ["ours", "other"])
        await kube("POST", `/api/v1/namespaces/${namespace}/serviceaccounts`, { metadata: { name, annotations } });
      trust(`${namespace}/ours`);
      expect(await read(ref, provider({ namespace, name: "ours" }))).toEqual(sound);
      const before = manager.server.count(/^POST/);
      expect(await read(ref, provider({ namespace, name: "other" }))).toMatchObject({ kind: "denied" });
      expect(manager.server.count(/^POST/) - before).toBe(1);
    });
  }
});
