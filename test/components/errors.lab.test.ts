import { expect, it } from "vitest";
import { putKv } from "../lab/clients.js";
import { freePorts } from "../lab/processes.js";
import { startProxy } from "../lab/proxy.js";
import { listSecrets, newNamespace } from "../support/cluster.js";
import { Stack } from "../support/stack.js";

it("names the resource, the cause and the fix, and leaves the live Secret as it was", async () => {
  const ns = await newNamespace();
  await putKv(`${ns}/good`, { a: "1" });
  await putKv(`${ns}/large`, { a: "x".repeat(600_000) });
  await putKv(`${ns}/odd`, { pässe: "1" });
  const hanging = await startProxy(process.env.VAULT_ADDR);
  hanging.spoil = () => "hang";
  const closed = `http://127.0.0.1:${(await freePorts(1))[0]}`;
  const large = { key: `${ns}/large`, property: "a" };
  const cases = {
    missing: {
      form: { data: { a: `${ns}/none` } },
      error: `data.a: SecretStore "missing" has no key "${ns}/none". Create it in the secret manager`,
    },
    denied: {
      config: { auth: { appRole: { roleId: "r", secretId: "s" } } },
      error: "refused the login (AppRole) with 403. Check the credential",
    },
    token: { config: { auth: { token: "hvs.wrong" } }, error: "does not accept the token. Give a token that is valid" },
    closed: {
      config: { server: closed },
      error: `Vault at ${closed} cannot be reached (ECONNREFUSED). Check its address`,
    },
    hanging: {
      config: { server: hanging.url },
      timeout: "300ms",
      error: "did not answer within 0.3 s. Check the network",
    },
    large: {
      form: { data: { a: large, b: large } },
      error: "the content is 1172 KiB, and a Secret holds at most 1 MiB. Split it",
    },
    odd: {
      form: { dataFrom: [{ extract: `${ns}/odd` }] },
      error: '"pässe" is not a valid key of a Secret. Use up to 253',
    },
    retyped: {
      form: { type: "example.com/other" },
      error: "has type Opaque, and Kubernetes cannot change it to example.com/other. Give",
    },
  };
  const stack = await Stack.create();
  const program = (all: object) => stack.use("direct.storeForEach", { ns, all });
  const expectErrors = (output: string, all: object) => {
    for (const [name, { error }] of Object.entries(all)) {
      expect(
        output.split("\n").find((line) => line.includes(` ExternalSecret "${name}"`)),
        output,
      ).toContain(error);
    }
    expect(output).not.toMatch(/^\s+at /m);
  };

  await program(Object.fromEntries(Object.keys(cases).map((name) => [name, {}]))).up();
  const before = await listSecrets(ns);
  expectErrors(await program(cases).failingUp("--continue-on-error"), cases);

  const declarations = {
    missing: {
      form: { imutable: true },
      error: 'imutable: there is no such field. Write "immutable" if you meant that.',
    },
    denied: { form: { data: { "a b": "k" } }, error: 'data["a b"]: it is not a valid key of a Secret. Use up to 253' },
    token: {
      form: { namespace: "default" },
      error: `namespace: SecretStore "token" serves only namespace "${ns}", not "default". Declare`,
    },
    closed: {
      form: { dataFrom: [{ sourceRef: { generatorRef: { kind: "Grafana", name: "p" } } }] },
      error: "dataFrom[0].sourceRef.generatorRef: the direct engine cannot honour this field",
    },
    large: {
      form: { template: { data: { a: "{{ .a | nope }}" } } },
      error: 'template.data.a: line 1 of the template: there is no function "nope"',
    },
  };
  const output = await program({
    ...declarations,
    odd: { config: { auth: { tokenSecretRef: { name: "t", key: "t", namespace: "default" } } } },
  }).failingUp();
  expectErrors(output, declarations);
  expect(output).toContain(
    `SecretStore "odd", provider.vault.auth.tokenSecretRef.namespace: a SecretStore in "${ns}" cannot read from namespace "default"`,
  );
  expect(await listSecrets(ns)).toEqual(before);
  hanging.close();
});
