import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { kube, kubeconfigOf, putKv } from "../lab/clients.js";
import { startProxy } from "../lab/proxy.js";
import {
  encode,
  getSecret,
  leaksOf,
  listSecrets,
  newAccount,
  newNamespace,
  SECRET_RIGHTS,
  secretPath,
  textOf,
} from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { leasesOf, newAppRole } from "../support/vault.js";

const versions = async (namespace: string) =>
  (await listSecrets(namespace)).map(({ metadata }) => [metadata.name, metadata.resourceVersion]);

it("creates, repairs and destroys with the least rights, and tells no value", async () => {
  const ns = await newNamespace();
  const [first, second, inFake] = [randomUUID(), randomUUID(), randomUUID()];
  const binary = Buffer.from([0xfe, 0xed, 0x00, 0x80]);
  const fixed = { lines: "a\r\nb\n", empty: "", text: "pässwörd 🔑" };
  await putKv(`${ns}/db`, { password: first, ...fixed });
  await putKv(`${ns}/still`, { binary: binary.toString("base64") });
  const appRole = await newAppRole(ns);
  const proxy = await startProxy(process.env.VAULT_ADDR);
  const account = await newAccount(ns, SECRET_RIGHTS);
  const stack = await Stack.create();
  const kubeconfig = join(stack.folder, "kubeconfig");
  writeFileSync(kubeconfig, kubeconfigOf({ token: account.token }));
  stack.env.KUBECONFIG = join(stack.folder, "none");
  stack.use("direct.leastRights", { ns, kubeconfig, appRole, inFake, server: proxy.url });
  const revisions = async () =>
    Object.fromEntries(Object.entries(await stack.outputs()).map(([name, { revision }]) => [name, revision]));

  await stack.up();
  const rotated = await getSecret(ns, "rotated");
  expect(rotated.data).toEqual(encode({ password: first, ...fixed }));
  expect(rotated.metadata).toMatchObject({ labels: { team: "a" }, annotations: { note: "{{ text }}" } });
  expect(await getSecret(ns, "frozen")).toMatchObject({ immutable: true, type: "example.com/kind" });
  expect((await getSecret(ns, "edited")).data).toEqual(encode({ binary, fake: inFake }));
  expect((await stack.outputs()).rotated).toEqual({
    secretName: "rotated",
    keys: ["empty", "lines", "password", "text"],
    revision: "1",
  });
  expect([proxy.count(/login/), proxy.count(/GET .*data/), proxy.count(/revoke-self/)]).toEqual([1, 2, 1]);

  const untouched = await versions(ns);
  await stack.up("--expect-no-changes");
  expect(await versions(ns)).toEqual(untouched);

  await putKv(`${ns}/db`, { password: second, ...fixed });
  await kube("PATCH", secretPath(ns, "edited"), { data: encode({ binary: "by hand", extra: "x" }) });
  await kube("DELETE", secretPath(ns, "deleted"));
  const drifted = await versions(ns);
  const preview = await stack.preview("--diff");
  expect(preview).toContain(`will update Secret "${ns}/rotated": ~password`);
  expect(preview).toContain(`will recreate Secret "${ns}/frozen": ~password`);
  expect(preview).toContain(`will update Secret "${ns}/edited": ~binary, -extra`);
  expect(preview).toContain(`will create Secret "${ns}/deleted": +binary, +fake`);
  expect(await versions(ns)).toEqual(drifted);

  await stack.up("--diff");
  for (const name of ["rotated", "frozen"]) expect(await textOf(ns, name)).toEqual({ password: second, ...fixed });
  for (const name of ["edited", "deleted"])
    expect((await getSecret(ns, name)).data).toEqual(encode({ binary, fake: inFake }));
  expect(await revisions()).toEqual({ rotated: "2", frozen: "2", edited: "2", deleted: "2", salted: "1" });

  await putKv(`${ns}/still`, { binary: `${second} is not base64` });
  const sound = await versions(ns);
  expect(await stack.failingUp("--diff")).toMatch(
    /ExternalSecret "\w+", data.binary: the value is not padded Base64\. Correct it/,
  );
  expect(await versions(ns)).toEqual(sound);
  expect(await leasesOf(appRole.path)).toEqual([]);

  await stack.exported("--show-secrets");
  const annotations = JSON.stringify((await listSecrets(ns)).map(({ metadata }) => metadata));
  for (const canary of [first, second, inFake, appRole.secretId])
    expect(leaksOf(canary, stack.printed + annotations)).toEqual([]);

  proxy.close();
  await kube("DELETE", `/api/v1/namespaces/${ns}/serviceaccounts/${account.name}`);
  writeFileSync(kubeconfig, kubeconfigOf({ token: (await newAccount(ns, SECRET_RIGHTS)).token }));
  await kube("DELETE", secretPath(ns, "edited"));
  await stack.pulumi("destroy", "--yes", "--skip-preview", "--refresh");
  expect(await listSecrets(ns)).toEqual([]);
});

it("previews with inputs of the same run, and destroys with the credential of the day", async () => {
  const [ns, gone] = [await newNamespace(), await newNamespace()];
  const stack = await Stack.create();
  const proxy = await startProxy(process.env.LAB_KUBE_SERVER);
  const text = kubeconfigOf({ token: "TOKEN" }, proxy.url);
  const old = await newAccount(ns, SECRET_RIGHTS);
  await stack.pulumi("config", "set", "--secret", "token", old.token);
  await putKv(`${ns}/db`, { password: "p" });
  stack.use("direct.lateInputs", { ns, gone, text });

  expect(await stack.pulumi("up", "--yes")).toMatch(/warning: ExternalSecret "missing", data.password: .* has no key/);
  for (const name of ["cluster", "namespace", "key"]) expect(await textOf(ns, name)).toEqual({ password: "p" });
  const exported = await stack.exported();
  expect([...leaksOf(old.token, exported), ...leaksOf(process.env.VAULT_TOKEN, exported)]).toEqual([]);

  await kube("DELETE", `/api/v1/namespaces/${ns}/serviceaccounts/${old.name}`);
  await kube("DELETE", `/api/v1/namespaces/${gone}`);
  await stack.pulumi("config", "set", "--secret", "token", (await newAccount(ns, SECRET_RIGHTS)).token);
  // The API server trusts a token that it has seen for ten more seconds.
  await expect
    .poll(() => kube("GET", secretPath(ns, "key"), undefined, old.token).catch(({ status }) => status), {
      timeout: 30_000,
    })
    .toBe(401);
  await expect.poll(() => kube("GET", `/api/v1/namespaces/${gone}`), { timeout: 30_000 }).toBeUndefined();
  await stack.destroy();
  expect(await listSecrets(ns)).toEqual([]);
  proxy.close();
});
