/** @module-tag thorough */
// The real controller and the direct engine push, fan out and generate from the same declarations, and must agree.

import { expect, it, onTestFinished, vi } from "vitest";
import {
  externalSecretManifest,
  generatorManifest,
  pushManifest,
  storeManifest,
} from "../../core/sync/operator/manifests.js";
import { kube, putKv, vault } from "../lab/clients.js";
import { ESO_RELEASE } from "../lab/tools.js";
import { KEYS, startAws } from "../stand-ins/aws.js";
import { startAzure } from "../stand-ins/azure.js";
import { startBitwardenSidecar } from "../stand-ins/bitwarden.js";
import { startDoppler } from "../stand-ins/doppler.js";
import { startInfisical } from "../stand-ins/infisical.js";
import { startOnePassword } from "../stand-ins/onepassword.js";
import { HOOK_SECRET, startTokens } from "../stand-ins/tokens.js";
import { startWebhook } from "../stand-ins/webhook.js";
import { esoSyncOn, manifest } from "../support/cli.js";
import {
  createAll,
  esoPath,
  getSecret,
  newAccount,
  newNamespace,
  putSecret,
  readyOf,
  textOf,
  unique,
} from "../support/cluster.js";
import { fakeProvider, push, pushOf, QUICK, secretOf, storeOf, sync, vaultProvider } from "../support/direct.js";
import { label } from "../support/life.js";
import { removeNamespace } from "../support/namespaces.js";

const soon = { timeout: 30_000, interval: 200 };
const SOURCE = { password: 'p"ä\\ <&>\n', json: '{"a": "1", "n": "2"}', x_U002f_y: "z" };
const pushesOf = (ns: string) => `/apis/external-secrets.io/v1alpha1/namespaces/${ns}/pushsecrets`;

type Form = (key: string) => object;
const whole: Form = (key) => ({ key });
const oneKey: Form = (key) => ({ data: { password: key } });
const properties: Form = (key) => ({ data: { password: { key, property: "p" }, json: { key, property: "a.b" } } });
const templated: Form = (key) => ({
  template: { data: { url: "{{ .password | upper }}" } },
  data: { url: { key, property: "url" } },
});
const reversed: Form = (key) => ({
  data: [{ conversionStrategy: "ReverseUnicode", match: { remoteRef: { remoteKey: key } } }],
});

/** Each engine pushes each form to a key of its own, and then carries on with the other's. `read` gives all that the manager holds. */
async function expectAlike(
  namespace: string,
  provider: object,
  forms: Form[],
  read: (key: string) => unknown,
  directly = provider,
) {
  const [store, direct] = [provider, directly].map((one) => storeOf(one, { namespace, ...QUICK }));
  const { manifest, credentials } = storeManifest(store, { namespace, clusterUrl: process.env.LAB_KUBE_SERVER });
  if (credentials) await putSecret(namespace, credentials.name, Object.fromEntries(credentials.values));
  await putSecret(namespace, "source", SOURCE);
  await putSecret(namespace, "rotated", { ...SOURCE, password: "second" });
  await createAll([manifest]);
  const byController = async (form: object, name: string) => {
    await createAll([pushManifest(pushOf(store, form, name))]);
    await expect
      .poll(async () => (await kube("GET", `${pushesOf(namespace)}/${name}`)).status?.conditions, soon)
      .toMatchObject([{ status: "True" }]);
  };
  for (const [index, form] of forms.entries()) {
    const keys = [`${namespace}-a${index}`, `${namespace}-b${index}`];
    for (const secret of ["source", "rotated"]) {
      const before = await read(keys[0]);
      await byController({ secret, ...form(keys[0]) }, `${secret}${index}`);
      await push(
        direct,
        { secret, ...form(keys[1]) },
        { pushed: [undefined, "p", "password"].map((property) => ({ key: keys[1], property })) },
      );
      expect(withoutOwner(await read(keys[1])), `form ${index}, ${secret}`).toEqual(withoutOwner(await read(keys[0])));
      if (secret === "source") expect(await read(keys[0])).not.toEqual(before);
      keys.reverse();
    }
  }
  await removeNamespace(namespace);
}

/** ESO by itself writes no tag that names the owner. */
const withoutOwner = (found: unknown) =>
  JSON.parse(JSON.stringify([found], (key, value) => (key.startsWith("pushed-by-") ? undefined : value)));

it.each(["v2", "v1"])("Vault KV %s", async (version) => {
  const [namespace, path] = [await newNamespace(), unique("kv")];
  await vault("POST", `sys/mounts/${path}`, { type: "kv", options: { version: version.slice(1) } });
  await expect
    .poll(
      () =>
        vault("POST", `${path}/data/ready`, { data: { a: "b" } }).then(
          () => true,
          () => false,
        ),
      soon,
    )
    .toBe(true);
  const read = async (key: string) => {
    const { data } = (await vault("GET", `${path}/${version === "v2" ? "data/" : ""}${key}`)) ?? {};
    return version === "v2" ? [data?.data, data?.metadata.custom_metadata] : data;
  };
  await expectAlike(
    namespace,
    vaultProvider({ path, version }),
    [whole, properties, templated, reversed, (key) => ({ data: { json: key } })],
    read,
  );
});

it.each(["SecretsManager", "ParameterStore"] as const)("AWS %s", async (service) => {
  const aws = await startAws(service, Number(new URL(process.env.AWS_STS_ENDPOINT).port));
  onTestFinished(() => void aws.server.close());
  const tagged: Form = (key) => ({
    ...oneKey(key),
    metadata: { tags: { team: "shop" }, ...(service === "SecretsManager" && { secretPushFormat: "string" }) },
  });
  // ESO 0.16.2 cannot tag a parameter.
  const ofParameters = ESO_RELEASE === "0.16.2" ? [] : [tagged];
  const forms = [
    whole,
    oneKey,
    reversed,
    ...(service === "SecretsManager" ? [tagged, properties, templated] : ofParameters),
  ];
  await expectAlike(await newNamespace(), aws.providerWith({ auth: { keys: KEYS } }), forms, aws.held);
});

it("1Password Connect", async () => {
  const { server, provider, items } = await startOnePassword();
  onTestFinished(() => void server.close());
  const read = (key: string) =>
    [...items.values()]
      .filter(({ title }) => title === key)
      .map(({ vault, category, tags, fields }) => [
        vault,
        category,
        tags,
        fields.map(({ label, value, type }) => [label, value, type]),
      ]);
  const placed: Form = (key) => ({ ...oneKey(key), metadata: { vault: "shared", tags: ["pushed"] } });
  await expectAlike(await newNamespace(), provider, [oneKey, properties, placed], read);
});

it("Bitwarden", async () => {
  const { server, provider, secrets } = await startBitwardenSidecar();
  onTestFinished(() => void server.close());
  const read = (name: string) =>
    [...secrets.values()].filter(({ key }) => key === name).map(({ id, key, ...rest }) => rest);
  await expectAlike(
    await newNamespace(),
    provider,
    [oneKey, (key) => ({ ...oneKey(key), metadata: { note: "n" } })],
    read,
  );
});

// ESO 0.16.2 cannot push to Infisical.
it.each([
  ["Doppler", () => startDoppler(Number(new URL(process.env.DOPPLER_BASE_URL).port)), [oneKey]],
  ...(ESO_RELEASE === "0.16.2" ? [] : [["Infisical", startInfisical, [whole, oneKey, properties]]]),
])("%s", async (_, start, forms) => {
  const { server, provider, books } = await start();
  onTestFinished(() => void server.close());
  await expectAlike(await newNamespace(), provider, forms, (key) => books.values.get(key));
});

it("a webhook", async () => {
  const { server, providerWith, books } = await startWebhook();
  onTestFinished(() => void server.close());
  const provider = providerWith({ body: "{{ with .remoteRef.remoteKey }}{{ index $.remoteRef . }}{{ end }}" });
  await expectAlike(await newNamespace(), provider, [oneKey], (key) => books.values.get(key));
});

it("Azure Key Vault", async () => {
  const azure = await startAzure();
  const identity = await azure.startIdentity();
  for (const [name, value] of Object.entries(azure.identityEnvironment)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    for (const server of [azure.server, identity]) server.close();
  });
  const read = (key: string) => [azure.books.values.get(key), azure.books.tags.get(key)];
  const provider = { azurekv: { vaultUrl: azure.server.url, auth: { managedIdentity: {} } } };
  await expectAlike(
    await newNamespace(),
    provider,
    [whole, oneKey, reversed],
    read,
    azure.providerWith({ managedIdentity: {} }),
  );
});

it("Kubernetes", async () => {
  const [namespace, remoteNamespace] = [await newNamespace(), await newNamespace()];
  const { name } = await newAccount(
    namespace,
    [{ apiGroups: [""], resources: ["secrets"], verbs: ["*"] }],
    undefined,
    remoteNamespace,
  );
  const provider = { kubernetes: { remoteNamespace, auth: { serviceAccount: { name } } } };
  await expectAlike(namespace, provider, [whole, properties], (key) => textOf(remoteNamespace, key));
});

it("a ClusterExternalSecret chooses the same namespaces", async () => {
  const team = unique("team");
  const all = await Promise.all(
    [{ team }, { team, tier: "test" }, { other: team }, {}, { team: "else" }].map((labels) => newNamespace(labels)),
  );
  const store = storeManifest({ ...storeOf(fakeProvider({ k: "v" })), name: team }, { namespace: "default" }).manifest;
  const objectOf = (name: string) =>
    manifest("ClusterExternalSecret", `${team}-${name}`, undefined, {
      namespaces: [all[3], "no-such-namespace"],
      namespaceSelector: { matchLabels: { other: team } },
      namespaceSelectors: [
        { matchLabels: { team }, matchExpressions: [{ key: "tier", operator: "NotIn", values: ["test"] }] },
      ],
      externalSecretMetadata: { labels: { copied: "yes" } },
      externalSecretSpec: {
        secretStoreRef: { name: team, kind: store.kind },
        data: [{ secretKey: "a", remoteRef: { key: "k" } }],
      },
    });
  const found = (name: string) =>
    Promise.all(
      all.map((ns) => getSecret(ns, `${team}-${name}`).then((one) => one && [one.data, one.metadata.labels.copied])),
    );
  const secret = [{ a: btoa("v") }, "yes"];
  await createAll([store, objectOf("eso")]);
  for (const expected of [
    [secret, undefined, secret, secret, undefined],
    [undefined, secret, secret, secret, undefined],
  ]) {
    expect((await esoSyncOn([store, objectOf("ours")], "apply", `--owner=${team}`, "--prune")).code).toBe(0);
    expect(await found("ours")).toEqual(expected);
    await expect.poll(() => found("eso"), soon).toEqual(expected);
    await Promise.all([label(all[0], { team: null }), label(all[1], { tier: null })]);
  }
  await kube("DELETE", esoPath("clusterexternalsecrets", undefined, `${team}-eso`));
});

it("the generators give the same keys, in the same form", async () => {
  const [namespace, tokens] = [await newNamespace(), await startTokens()];
  const aws = await startAws("SecretsManager", Number(new URL(process.env.AWS_STS_ENDPOINT).port));
  onTestFinished(() => void [aws, tokens].map(({ server }) => server.close()));
  await putSecret(namespace, ...HOOK_SECRET);
  await putKv(namespace, { a: "1" });
  const login = { region: "eu-west-1", auth: { keys: KEYS } };
  const { githubAccessToken, gcrAccessToken, webhook } = tokens;
  const forms = {
    password: { password: { length: 8, digits: 8, symbols: 0, noUpper: false, allowRepeat: true } },
    uuid: { uuid: {} },
    fake: { fake: { data: { a: "é" } } },
    webhook: { webhook },
    vault: { vaultDynamicSecret: { provider: vaultProvider().vault, path: `secret/data/${namespace}` } },
    github: { githubAccessToken },
    gcr: { gcrAccessToken },
    sts: { stsSessionToken: login },
    // ESO 0.16.2 cannot be given another address for ECR.
    ...(ESO_RELEASE !== "0.16.2" && {
      ecr: { ecrAuthorizationToken: login },
      pull: { ecrAuthorizationToken: login, pullSecret: true },
    }),
  };
  const store = storeOf(fakeProvider({}), { namespace });
  const formOf = async (name: string) =>
    JSON.stringify(await textOf(namespace, name))
      ?.replace(/[\da-f-]{36}/g, "UUID")
      .replace(/\d/g, "0")
      .replace(/QVdTO[\w+/=]+/, "AUTH");
  for (const [name, generate] of Object.entries(forms)) {
    const secret = secretOf(store, { generate }, name);
    const { manifest, credentials } = generatorManifest(secret.generators[0]);
    if (credentials) await putSecret(namespace, credentials.name, Object.fromEntries(credentials.values));
    await createAll([manifest, externalSecretManifest(secret)]);
    await sync(store, { generate, name: `direct-${name}` });
    await expect.poll(() => formOf(name), soon).toBe(await formOf(`direct-${name}`));
    expect(readyOf(await kube("GET", esoPath("externalsecrets", namespace, name)))).not.toBe("False");
  }
  await removeNamespace(namespace);
});
