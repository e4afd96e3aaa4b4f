import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { kube, putKv, vault } from "../lab/clients.js";
import { withoutController } from "../lab/operator.js";
import {
  esoPath,
  getSecret,
  leaksOf,
  listEso,
  listSecrets,
  namesOf,
  newNamespace,
  putSecret,
  secretPath,
  textOf,
  watchDeletes,
} from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";

const { VAULT_ADDR, VAULT_TOKEN } = process.env;
const soon = { timeout: 45_000 };

it("hands Secrets from the direct engine to the operator and back, and deletes none", async () => {
  const namespace = await newNamespace();
  const [first, second] = [randomUUID(), randomUUID()];
  await putKv(`${namespace}/db`, { password: first, text: 'é\n"{{' });
  await putSecret(namespace, "settings", { theirs: "x" });
  const stack = await Stack.example("switch-engines", { namespace, vault: VAULT_ADDR, token: VAULT_TOKEN });
  const snapshot = () =>
    Promise.all(
      ["db", "login", "settings"].map((name) =>
        getSecret(namespace, name).then(({ metadata, type, data }) => ({
          uid: metadata.uid,
          type,
          data,
          team: metadata.labels?.team,
        })),
      ),
    );

  await stack.up();
  const direct = await snapshot();
  const deletes = await watchDeletes(namespace);

  await (await stack.configure({ engine: "operator" })).pulumi("up", "--yes");
  expect(await snapshot()).toEqual(direct);
  expect((await getSecret(namespace, "db")).metadata.ownerReferences).toMatchObject([
    { kind: "ExternalSecret", name: "db" },
  ]);
  expect(await stack.outputs()).toEqual({ keys: ["password", "text"], revision: "1" });
  await stack.up("--expect-no-changes");

  await putKv(`${namespace}/db`, { password: second, text: "" });
  await expect.poll(() => textOf(namespace, "db"), soon).toEqual({ password: second, text: "" });
  await stack.up();
  expect((await stack.outputs()).revision).toBe("2");

  await (await stack.configure({ engine: "direct" })).pulumi("up", "--yes");
  expect((await snapshot()).map(({ uid }) => uid)).toEqual(direct.map(({ uid }) => uid));
  expect(await textOf(namespace, "settings")).toEqual({ theirs: "x", password: second });
  expect((await stack.outputs()).revision).toBe("2");
  expect([await listEso("externalsecrets", namespace), await listEso("secretstores", namespace)]).toEqual([[], []]);
  expect(Object.keys((await getSecret(namespace, "db")).metadata.annotations)).toEqual([
    "pulumi-external-secrets/claims",
  ]);
  await stack.up("--expect-no-changes");
  expect(await deletes()).toEqual(["vault-store-credentials"]);

  await stack.exported("--show-secrets");
  expect([first, second].flatMap((canary) => leaksOf(canary, stack.printed))).toEqual([]);
  await stack.destroy();
  expect(namesOf(await listSecrets(namespace))).toEqual(["settings"]);
});

it("keeps Secrets synced between runs, and means by onExisting what the direct engine means", THOROUGH, async () => {
  const ns = await newNamespace();
  await putKv(`${ns}/v`, { a: "1", b: "2" });
  await putSecret(ns, "taken", { theirs: "x" });
  await putSecret(ns, "shared", { theirs: "x" });
  const stack = await Stack.create();
  const program = (values: object) => stack.use("operator.existing", { ns, ...values });
  expect(await program({ onExisting: "fail" }).failing("preview")).toContain(
    `Secret "${ns}/taken" exists and belongs to "lab"; its keys are theirs. Set onExisting to "adopt"`,
  );

  await program({ stage: "before" }).up();
  expect([await textOf(ns, "taken"), await textOf(ns, "shared"), await textOf(ns, "made")]).toEqual([
    { a: "1" },
    { theirs: "x", a: "1" },
    { a: "1" },
  ]);
  await kube("DELETE", secretPath(ns, "stays"));
  await expect.poll(() => textOf(ns, "stays"), soon).toEqual({ a: "1" });

  const deletes = await watchDeletes(ns);
  await putKv(`${ns}/v`, { a: "3" });
  stack.env.VAULT_TOKEN = (await vault("POST", "auth/token/create", {})).auth.client_token;
  await program({ stage: "after" }).up();
  expect(await textOf(ns, "renamed")).toEqual({ a: "3" });
  expect(Object.values(await textOf(ns, "vault-store-credentials"))).toEqual([stack.env.VAULT_TOKEN]);
  expect(await deletes()).toEqual(["dropped"]);
  expect(leaksOf(stack.env.VAULT_TOKEN, await stack.exported("--show-secrets"))).toEqual([]);

  // Newer releases of ESO set this, and a controller that is gone never takes it off.
  await kube("PATCH", esoPath("externalsecrets", ns, "taken"), {
    metadata: { finalizers: ["externalsecrets.external-secrets.io/externalsecret-cleanup"] },
  });
  await stack.destroy();
  expect(namesOf(await listSecrets(ns))).toEqual(["kept", "shared"]);
  expect([await textOf(ns, "shared"), (await getSecret(ns, "kept")).metadata.ownerReferences]).toEqual([
    { theirs: "x" },
    undefined,
  ]);
  expect([await listEso("externalsecrets", ns), await listEso("secretstores", ns)]).toEqual([[], []]);
});

it("fails with ESO's own reason, and takes no stale Ready for an answer", THOROUGH, async () => {
  const ns = await newNamespace();
  const canary = randomUUID();
  await putKv(`${ns}/v`, { a: canary });
  const stack = await Stack.create();
  const program = (form: object) => stack.use("operator.single", { ns, form });

  expect(await program({ data: { a: `${ns}/none` } }).failingUp()).toContain(
    `ExternalSecret "app": ESO reports for ExternalSecret "${ns}/app": error processing spec.data[0] (key: ${ns}/none): Secret does not exist (\`kubectl describe\` shows the whole event, which may quote a value). Create it, or correct the key.`,
  );
  expect(await program({ template: { data: { a: "{{ fail .a }}" } } }).failingUp()).toContain(
    "which may quote a value). Correct the template",
  );
  expect(leaksOf(canary, stack.printed)).toEqual([]);
  await program({}).up();

  stack.env.TIMEOUT = "3s";
  await withoutController(async () => {
    expect(await program({ labels: { new: "x" } }).failingUp()).toContain(
      `ESO did not make ExternalSecret "${ns}/app" ready within 3 s`,
    );
    stack.env.SERVER = "http://127.0.0.1:1";
    expect(await stack.failingUp()).toContain(`ESO did not make SecretStore "${ns}/vault" ready within 3 s`);
  });
  stack.env.TIMEOUT = undefined;
  expect(await stack.failingUp()).toMatch(
    /ESO reports for SecretStore .*connection refused .*\. Check the manager's address/,
  );
  expect(await textOf(ns, "app")).toEqual({ a: canary });
  await stack.destroy();
  expect(await listSecrets(ns)).toEqual([]);
});

it("refuses bad settings at preview", async () => {
  const stack = (await Stack.create()).use("operator.badSettings");
  const output = await stack.failing("preview");
  expect(output).toContain(
    'Operator "taints", placement.tolerations[0].value: operator "Exists" takes no value. Remove it, or use "Equal".',
  );
  expect(output).toContain(
    'Operator "image", webhook.image.digest: it is not an image\'s digest. Write "sha256:" and 64',
  );
  expect(output).toContain(
    'ExternalSecret "far", namespace: SecretStore "near" serves only namespace "a", not "b". Declare',
  );
  expect(output).toContain('ClusterSecretStore "wide", namespace: the operator serves only namespace "a"');
});
