import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { kube, vault } from "../../lab/clients.js";
import { KEYS, startAws } from "../../stand-ins/aws.js";
import { startAzure } from "../../stand-ins/azure.js";
import { HOOK_SECRET, startTokens } from "../../stand-ins/tokens.js";
import {
  encode,
  getSecret,
  leaksOf,
  newNamespace,
  putSecret,
  secretPath,
  textOf,
  unique,
} from "../../support/cluster.js";
import { fakeProvider, lookAt, storeOf, sync, syncAll, vaultProvider } from "../../support/direct.js";
import { newAppRole } from "../../support/vault.js";

async function fresh(provider = fakeProvider({ user: "app" })) {
  const namespace = await newNamespace();
  const store = storeOf(provider, { namespace });
  const made = (form: object) => sync(store, form).then(() => textOf(namespace, "app"));
  return { namespace, store, made };
}

async function started<T extends { server: { close(): unknown } }>(standIn: Promise<T>) {
  const running = await standIn;
  onTestFinished(() => void running.server.close());
  return running;
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
const password = { password: {} };

describe("what they make", () => {
  it("Password: the classes, keys and encodings that are asked for", async () => {
    const { password: plain } = await (await fresh()).made({ generate: password });
    expect([plain.length, count(plain, /\d/g), count(plain, /[a-z]/gi), new Set(plain).size]).toEqual([24, 6, 12, 24]);
    const spec = { length: 60, digits: 20, symbols: 3, symbolCharacters: "é", noUpper: true, allowRepeat: true };
    const { a, b } = await (await fresh()).made({
      generate: { password: { ...spec, secretKeys: ["a", "b"], encoding: "hex" } },
    });
    const text = Buffer.from(a, "hex").toString();
    expect([count(text, /\d/g), count(text, /é/g), count(text, /[a-z]/g), a === b]).toEqual([20, 3, 37, false]);
  });

  it.each([
    [{ password: { length: 64 } }, "generate.password.allowRepeat: there are not 16 different digits"],
    [{ password: { length: 4, digits: 5 } }, "generate.password.length: its digits and symbols do not fit"],
    [{ password: {}, uuid: {} }, "are set at once"],
    [{ version: 2 }, "it names no generator"],
    [{ uuid: {}, pullSecret: true }, "gives no login to a registry"],
    [{ pasword: {} }, 'Write "password"'],
  ])("refuses %j", async (generate, message) => {
    await expect((await fresh()).made({ generate, data: { user: "user" } })).rejects.toThrow(message);
  });

  it.each([{}, { keyType: "ed25519", comment: "ci key" }, { keyType: "ecdsa" }, { keyType: "ecdsa", keySize: 521 }])(
    "SSHKey %j: OpenSSH signs with it, and derives the same public key",
    async (sshKey) => {
      const { privateKey, publicKey } = await (await fresh()).made({ generate: { sshKey } });
      const file = join(process.env.LAB_DIR, unique("key"));
      writeFileSync(file, privateKey, { mode: 0o600 });
      const keygen = (...args: string[]) =>
        execFileSync("ssh-keygen", args, { input: "text", encoding: "utf8", stdio: "pipe" });
      expect(keygen("-y", "-f", file)).toBe(publicKey);
      writeFileSync(`${file}.sig`, keygen("-Y", "sign", "-n", "test", "-f", file));
      expect(keygen("-Y", "check-novalidate", "-n", "test", "-s", `${file}.sig`)).toContain("Good");
    },
  );

  it("UUID and Fake", async () => {
    expect((await (await fresh()).made({ generate: { uuid: {} } })).uuid).toMatch(
      /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/,
    );
    const { made } = await fresh();
    for (const a of ["1", "2"]) expect(await made({ generate: { fake: { data: { a } } } })).toEqual({ a });
  });

  it("Webhook: asked once, and only with a Secret that is marked for it", async () => {
    const [{ webhook, issued }, { namespace, made }] = [await started(startTokens()), await fresh()];
    await putSecret(namespace, "hook", HOOK_SECRET[1]);
    await expect(made({ generate: { webhook } })).rejects.toThrow("Label it external-secrets.io/type=webhook");
    await kube("PATCH", secretPath(namespace, "hook"), HOOK_SECRET[2]);
    await made({ generate: { webhook } });
    expect(await made({ generate: { webhook } })).toEqual({
      key: issued[0],
      port: "5432",
      nested: '{"a":[1],"b":"\\u003c"}',
    });
    expect(issued).toHaveLength(1);
  });

  it("VaultDynamicSecret: the lease outlasts the run", async () => {
    const policy = unique("issuer");
    await vault("PUT", `sys/policies/acl/${policy}`, {
      policy: 'path "auth/token/create" { capabilities = ["update"] }',
    });
    const appRole = await newAppRole("none", { token_policies: [policy], token_ttl: "10m" });
    const provider = vaultProvider({ auth: { appRole } }).vault;
    const { namespace, made } = await fresh();
    const spec = { provider, path: "auth/token/create", method: "POST", parameters: { ttl: "1h" }, resultType: "Auth" };
    const { client_token: token } = await made({ generate: { vaultDynamicSecret: spec } });
    expect((await vault("POST", "auth/token/lookup", { token })).data.ttl).toBeGreaterThan(0);
    // It ends with the login that took it.
    const [, expires] = /"expires":(\d+)/.exec(
      Object.values((await getSecret(namespace, "app")).metadata.annotations).join(),
    );
    expect(Number(expires) - Date.now()).toBeLessThanOrEqual(600_000);
  });

  it("STS and ECR, and one token for all Secrets", async () => {
    const aws = await started(startAws("SecretsManager"));
    const login = { region: "eu-west-1", auth: { keys: KEYS } };
    expect(Object.keys(await (await fresh()).made({ generate: { stsSessionToken: login } }))).toEqual([
      "access_key_id",
      "expiration",
      "secret_access_key",
      "session_token",
    ]);
    const open = await (await fresh()).made({ generate: { ecrAuthorizationToken: { ...login, scope: "public" } } });
    expect(open).toEqual({
      username: "AWS",
      password: "public",
      expires_at: expect.stringMatching(/^\d{10}$/),
    });
    const pull = await (await fresh()).made({ generate: { ecrAuthorizationToken: login, pullSecret: true } });
    const token = `${aws.registry.split(".")[0]}-auth-token`;
    expect(JSON.parse(pull[".dockerconfigjson"]).auths).toEqual({
      [aws.registry]: { username: "AWS", password: token, auth: btoa(`AWS:${token}`) },
    });

    for (const [name, value] of Object.entries({
      AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
      AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
    }))
      vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    const before = aws.counts().logins;
    const results = await syncAll(
      (await fresh()).store,
      ["a", "b", "c"].map((name) => ({ name, generate: { ecrAuthorizationToken: { region: "eu-west-1" } } })),
    );
    expect([results.flatMap(({ fault }) => fault ?? []), aws.counts().logins - before]).toEqual([[], 1]);
  });

  it("GCR and ACR", async () => {
    const [{ gcrAccessToken, acrAccessToken, issued }, azure] = [
      await started(startTokens()),
      await started(startAzure()),
    ];
    await expect((await fresh()).made({ generate: { gcrAccessToken, pullSecret: true } })).rejects.toThrow(
      "Give the registry's host",
    );
    const pull = await (await fresh()).made({ generate: { gcrAccessToken, pullSecret: ["a.pkg.dev", "{{ b"] } });
    const login = { username: "oauth2accesstoken", password: issued[0] };
    expect(JSON.parse(pull[".dockerconfigjson"]).auths).toMatchObject({ "a.pkg.dev": login, "{{ b": login });
    for (const [name, value] of Object.entries(azure.identityEnvironment)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    const scoped = await (await fresh()).made({
      generate: { acrAccessToken: { ...acrAccessToken, scope: "repository:a:pull" } },
    });
    expect(scoped).toEqual({ username: "00000000-0000-0000-0000-000000000000", password: issued[2] });
  });
});

describe("a generated value is kept", () => {
  it("through labels, templates, other keys and its own spec, until the version changes", async () => {
    const { namespace, made } = await fresh();
    const { password: first } = await made({ generate: password });
    expect(
      await made({ generate: { password: { length: 30 }, version: 1 }, labels: { a: "b" }, forceSync: "now" }),
    ).toEqual({ password: first });
    const template = { data: { PASS: "{{ .password }}", url: "{{ .user }}:{{ .password }}" } };
    expect(await made({ generate: password, template, data: { user: "user" } })).toEqual({
      PASS: first,
      url: `app:${first}`,
    });
    const both = await made({ generate: { password: { secretKeys: ["password", "admin"] } } });
    expect([both.password, both.admin.length]).toEqual([first, 24]);
    expect(leaksOf(first, JSON.stringify((await getSecret(namespace, "app")).metadata))).toEqual([]);
    expect((await made({ generate: { ...password, version: 2 } })).password).not.toBe(first);
  });

  it("inside a template, which may change", async () => {
    const { namespace, made } = await fresh();
    const form = (url: string, more = {}) => ({ generate: password, template: { data: { url } }, ...more });
    const first = await made(form("a:{{ .password }}"));
    expect(await made(form("a:{{ .password }}", { labels: { team: "shop" } }))).toEqual(first);
    expect((await getSecret(namespace, "app")).metadata.labels).toEqual({ team: "shop" });
    expect(await made(form("b:{{ .password }}"))).toEqual({ url: first.url.replace("a:", "b:") });
  });

  it("and comes back when its key has gone", async () => {
    const { namespace, made } = await fresh();
    const first = await made({ generate: password });
    await kube("PATCH", secretPath(namespace, "app"), { data: { password: null } });
    expect(await made({ generate: password })).toEqual(first);
  });

  it("from a Secret that is adopted", async () => {
    const { namespace, made } = await fresh();
    await putSecret(namespace, "app", { password: "from before" });
    expect(await made({ generate: password, onExisting: "adopt" })).toEqual({ password: "from before" });
  });
});

it("a token is asked for only by a write, lasts half its life, and a plan says when it expires", async () => {
  const [{ githubAccessToken, issued }, { namespace, store, made }] = [
    await started(startTokens({ seconds: 6 })),
    await fresh(),
  ];
  const form = { generate: { githubAccessToken } };
  const plan = async () => {
    const { set, as } = await lookAt(store, [form]);
    return [(await as()).plan().steps[0].change, ...set.warnings].join();
  };
  expect([await plan(), issued]).toEqual([expect.stringContaining("with a new GithubAccessToken"), []]);
  await made(form);
  expect(await plan()).toMatch(/^,ExternalSecret "app": its token expires at 20\d\d-/);
  expect(await made(form)).toEqual({ token: issued[0] });
  await sleep(3100);
  expect(await made(form)).toEqual({ token: issued[1] });
  await made({ generate: { githubAccessToken: { ...githubAccessToken, repositories: ["one"] } } });
  expect((await getSecret(namespace, "app")).data).toEqual(encode({ token: issued[2] }));
});
