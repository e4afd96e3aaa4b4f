// The SDKs that `pulumi package add` generates, in inline programs.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { lazy } from "../../core/schema/lazy.js";
import { version } from "../../package.json";
import { putKv } from "../lab/clients.js";
import { mustRun, run } from "../lab/processes.js";
import { GO_BUILD, goEnvironment, installPython, ROOT } from "../lab/tools.js";
import { getSecret, leaksOf, listSecrets, newNamespace, textOf, unique } from "../support/cluster.js";
import { inVault } from "../support/life.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";
import { of, vaultStore, yamlStack } from "./yaml.js";

const { python, pyright } = installPython();
const PROGRAMS = join(__dirname, "programs");

const ALIKE = {
  data: [{ secretKey: "raw", remoteRef: { key: "alike", property: "raw", decodingStrategy: "Base64" } }],
  dataFrom: [{ extract: { key: "alike" }, rewrite: [{ regexp: { source: "^", target: "my_" } }] }],
  labels: { app_name: "shop" },
  template: { mergePolicy: "Merge", data: { url_text: "é://{{ .my_user_name | urlquery }}" } },
};

beforeAll(() => putKv("alike", { raw: "/u0AgA==", user_name: "a b&c" }));

async function projectIn(runtime: string) {
  const folder = Stack.bareFolder();
  writeFileSync(join(folder, "Pulumi.yaml"), `name: test\nruntime: ${runtime}\n`);
  return Stack.at(folder);
}

/** Gives the folder of the SDK. */
async function addPackage({ folder }: Stack) {
  const options = { cwd: folder, env: { PULUMI_HOME: Stack.bareFolder() } };
  await mustRun(
    "pulumi",
    ["plugin", "install", "resource", "external-secrets", version, "--file", process.env.LAB_PLUGIN],
    options,
  );
  await mustRun("pulumi", ["package", "add", `external-secrets@${version}`, "--non-interactive"], options);
  return join(folder, "sdks", "external-secrets");
}

async function inPython(stack: Stack) {
  const PYTHONPATH = Stack.bareFolder();
  const offline = ["--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"];
  await mustRun(python, ["-m", "pip", "install", ...offline, "--target", PYTHONPATH, await addPackage(stack)]);
  const check = await run(pyright, ["--pythonpath", python, "__main__.py"], { cwd: stack.folder, env: { PYTHONPATH } });
  expect(check.output).toContain("0 errors, 0 warnings");
  return async (command: "preview" | "up" | "no-op", env: NodeJS.ProcessEnv = {}, start = mustRun) => {
    const { output } = await start(python, [join(PROGRAMS, "inline.py"), stack.name, command], {
      cwd: stack.folder,
      env: { PYTHONPATH, ...env },
    });
    stack.printed += output;
    return output;
  };
}

async function contentIn(namespace: string) {
  const { type, data, metadata } = await getSecret(namespace, "alike");
  return { type, data, labels: metadata.labels };
}

async function fromTypeScript() {
  const [ns, stack] = [await newNamespace(), await Stack.create()];
  await stack.use("life.life", { ns, secrets: { alike: ALIKE } }).up();
  const content = await contentIn(ns);
  expect(content.data).toMatchObject({ raw: "/u0AgA==", url_text: Buffer.from("é://a+b%26c").toString("base64") });
  return content;
}
const expected = lazy(fromTypeScript);

it.concurrent(
  "Python previews, creates, does nothing, rotates, changes engine, is renamed and destroys",
  THOROUGH,
  async () => {
    const [NAMESPACE, PUSHED, stack] = [await newNamespace(), unique("pushed"), await projectIn("python")];
    cpSync(join(PROGRAMS, "life.py"), join(stack.folder, "__main__.py"));
    const inline = await inPython(stack);
    const call = (command: Parameters<typeof inline>[0], env = {}, start = mustRun) =>
      inline(command, { NAMESPACE, PUSHED, ...env }, start);
    const passwords: string[] = [];
    const expectPushed = async (remoteVersion: number) => {
      const { password } = await textOf(NAMESPACE, "db");
      passwords.push(password);
      expect(await inVault(`${NAMESPACE}/made`)).toMatchObject({ password, version: remoteVersion });
    };

    await call("preview");
    expect([await listSecrets(NAMESPACE), await inVault(`${NAMESPACE}/made`)]).toEqual([[], undefined]);
    await call("up");
    await expectPushed(1);
    expect(await stack.outputs()).toEqual({ keys: ["password"], statusKeys: ["password"], secretName: "alike" });
    expect(await contentIn(NAMESPACE)).toEqual(await expected());
    const { uid } = (await getSecret(NAMESPACE, "db")).metadata;
    await call("no-op");
    expect(await call("up", { INTERVAL: "soon" }, run)).toContain('ExternalSecret "alike", refreshInterval: ');
    await call("up", { VERSION: "2" });
    await expectPushed(2);
    expect(leaksOf(process.env.VAULT_TOKEN, await stack.exported())).toEqual([]);
    await call("up", { VERSION: "2", ENGINE: "operator", RESOURCE: "database" });
    await expectPushed(2);
    expect([new Set(passwords).size, (await getSecret(NAMESPACE, "db")).metadata.uid]).toEqual([2, uid]);
    await stack.exported("--show-secrets");
    await stack.destroy();
    expect([await listSecrets(NAMESPACE), await inVault(`${NAMESPACE}/made`)]).toEqual([[], undefined]);
    expect([...passwords, PUSHED].flatMap((value) => leaksOf(value, stack.printed))).toEqual([]);
  },
);

it.concurrent("Go and YAML make the Secret that TypeScript makes", THOROUGH, async () => {
  const [inYaml, inGo] = [await newNamespace(), await newNamespace()];
  const resources = {
    engine: of("DirectSync"),
    vault: vaultStore(inYaml),
    alike: of("ExternalSecret", { store: "${vault}", ...ALIKE }),
  };
  await (await yamlStack()).write(resources).up();

  const stack = await projectIn("go");
  const sdk = await addPackage(stack);
  // One module under the SDK's own name, with the lab's pinned versions.
  const module = join(Stack.bareFolder(), "go");
  const pinned = join(ROOT, "test", "lab", "go", "pulumi");
  cpSync(join(sdk, "externalsecrets"), join(module, "externalsecrets"), { recursive: true });
  cpSync(join(pinned, "go.sum"), join(module, "go.sum"));
  cpSync(join(PROGRAMS, "main.go"), join(module, "main.go"));
  writeFileSync(
    join(module, "go.mod"),
    readFileSync(join(pinned, "go.mod"), "utf8").replace("lab/pulumi", "example.com/pulumi-external-secrets/sdk/go"),
  );
  await mustRun("go", [...GO_BUILD, "program", "."], { cwd: module, env: goEnvironment(module) });
  await mustRun(join(module, "program"), [stack.name], { cwd: stack.folder, env: { NAMESPACE: inGo } });
  expect([await contentIn(inYaml), await contentIn(inGo)]).toEqual([await expected(), await expected()]);
  expect((await stack.outputs()).keys).toContain("raw");
  await stack.destroy();
  expect(await listSecrets(inGo)).toEqual([]);
});

it.concurrent("the Python example runs", async () => {
  const [namespace, { VAULT_ADDR, VAULT_TOKEN }] = [await newNamespace(), process.env];
  await putKv("apps/db", { username: "app" });
  const stack = await Stack.example("python", { vaultAddress: VAULT_ADDR, vaultToken: VAULT_TOKEN, namespace });
  await (await inPython(stack))("up");
  expect([await stack.outputs(), await textOf(namespace, "db")]).toEqual([
    { secretName: "db", keys: ["username"] },
    { username: "app" },
  ]);
});

it.concurrent("Pulumi's own check takes the schema", async () => {
  const { code, output } = await run("pulumi", ["schema", "check", join(ROOT, "plugin", "schema.json")]);
  expect([code, output]).toEqual([0, expect.not.stringMatching(/warning|error/i)]);
});
