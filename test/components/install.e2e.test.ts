/** @module-tag thorough */
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { CRDS, placesOfPods, startBareLab } from "../lab/bare.js";
import { kube, labFile, putKv } from "../lab/clients.js";
import { crdFiles } from "../lab/operator.js";
import { freePorts } from "../lab/processes.js";
import { of, vaultStore, yamlStack } from "../plugin/yaml.js";
import { expectChildNames } from "../support/child-names.js";
import { getSecret, listEso, listSecrets, namesOf, textOf, watchDeletes } from "../support/cluster.js";
import { Stack } from "../support/stack.js";

const FIXED_NAME = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/secretstore-validate";

let lab: Awaited<ReturnType<typeof startBareLab>>;
let config: Record<string, string>;
let refusals = 0;

beforeAll(async () => {
  lab = await startBareLab();

  // A webhook that starts to serve only after the API server has called it in vain three times.
  const webhook = createServer({ cert: labFile("tls.crt"), key: labFile("tls.key") }, async (request, response) => {
    const review = await json(request);
    if (refusals < 3) return void response.writeHead(503).end(String(refusals++));
    response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify({ ...review, response: { uid: review.request.uid, allowed: true } }));
  });
  const [port] = await freePorts(1);
  await once(webhook.listen(port, "127.0.0.1").unref(), "listening");

  await putKv("apps/db", { password: "p" });
  const values = JSON.stringify({
    labWebhook: { url: `https://127.0.0.1:${port}`, caBundle: btoa(labFile("ca.crt")) },
  });
  config = {
    chart: join(lab.charts, "external-secrets"),
    reloaderChart: join(lab.charts, "reloader"),
    values,
    vault: process.env.VAULT_ADDR,
    token: process.env.VAULT_TOKEN,
  };
});

afterAll(() => lab.stop());

it("says at preview that there is no ESO to attach to", async () => {
  const stack = (await Stack.create()).use("operator.clusterStore", { install: false });
  expect(await stack.failing("preview")).toContain(
    "engine.install: the cluster does not serve clustersecretstores of external-secrets.io/v1. Install ESO",
  );
});

it("installs on the chosen node, and loses nothing when it is upgraded, replaced and removed", async () => {
  const stack = await Stack.example("operator-placement", config);
  await stack.pulumi("up", "--yes");
  expect(refusals).toBe(3);
  await expectChildNames("operator-placement", stack);
  expect(await textOf("default", "db")).toEqual({ password: "p" });
  expect((await getSecret("default", "db")).metadata.annotations).toMatchObject({
    "reloader.stakater.com/auto": "true",
  });
  expect(await placesOfPods()).toEqual(
    ["external-secrets", "external-secrets-cert-controller", "external-secrets-webhook", "reloader"].map(
      (app) => `eso-${app} on edge`,
    ),
  );

  const uids = async () => {
    const all = [
      await listEso("externalsecrets"),
      await listEso("clustersecretstores"),
      await listSecrets("external-secrets"),
      [await getSecret("default", "db")],
    ];
    // The webhook's certificate is the chart's, and goes with its release.
    return all.flat().flatMap(({ metadata }) => (metadata.name.endsWith("-webhook") ? [] : metadata.uid));
  };
  const [before, deletes] = [await uids(), await watchDeletes("default")];
  const source = readFileSync(join(stack.folder, "index.ts"), "utf8");
  const upWith = async (edit: string) => {
    writeFileSync(join(stack.folder, "index.ts"), edit);
    const output = await stack.up();
    expect(await uids()).toEqual(before);
    return output;
  };
  expect(
    await upWith(
      source
        .replace("placement:", 'image: { tag: "next" }, replicas: 2, placement:')
        .replace("reloader: {", "reloader: { isOpenshift: true,"),
    ),
  ).toMatch(/Deployment .* updated/);
  const reloader = await kube("GET", "/apis/apps/v1/namespaces/external-secrets/deployments/eso-reloader");
  expect(reloader.spec.template.spec.securityContext).toEqual({ runAsNonRoot: true });
  const webhook = async () => (await kube("GET", FIXED_NAME)).metadata.uid;
  const webhookBefore = await webhook();
  expect(await upWith(source.replace('Operator("eso"', 'Operator("other"'))).toMatch(
    /Deployment .*eso-external-secrets delet/,
  );
  expect(await webhook()).toBe(webhookBefore);
  await upWith(
    source.replace(/new Operator\("eso", \{[\s\S]*?\n\}\);/, 'new Operator("attached", { install: false });'),
  );
  expect((await kube("GET", "/apis/apps/v1/deployments")).items).toEqual([]);
  expect(await deletes()).toEqual([]);

  await upWith(source);
  await stack.destroy();
  expect(
    [
      await listEso("externalsecrets"),
      await listEso("clustersecretstores"),
      await listSecrets("external-secrets"),
      await listSecrets("default"),
    ].flat(),
  ).toEqual([]);
  expect(namesOf((await kube("GET", CRDS)).items)).toHaveLength(crdFiles().length);
});

it("installs through the plugin too", async () => {
  const { stack, write } = await yamlStack();
  await write({
    engine: of("Operator", { chart: { source: config.chart }, values: JSON.parse(config.values) }),
    vault: vaultStore("default"),
    db: of("ExternalSecret", { store: "${vault}", dataFrom: [{ extract: { key: "apps/db" } }] }),
  }).pulumi("up", "--yes");
  expect(await textOf("default", "db")).toEqual({ password: "p" });
  await stack.destroy();
  expect([await listSecrets("default"), (await kube("GET", "/apis/apps/v1/deployments")).items]).toEqual([[], []]);
});

it("takes nothing from another ESO, and adds a further controller beside it", async () => {
  const [first, second] = [await Stack.create(), await Stack.create()];
  const whole = { chart: { source: config.chart }, values: JSON.parse(config.values) };
  const further = { chart: whole.chart, controllerOnly: true, controllerClass: "shop" };
  const using = (stack: Stack, operators: object) => stack.use("operator.installing", { operators });
  expect(await using(first, { one: whole, two: whole }).failing("preview")).toContain(
    "installs ESO into the same cluster",
  );
  await using(first, { one: whole }).up();
  const [webhook, deployments] = [
    await kube("GET", FIXED_NAME),
    async () => namesOf((await kube("GET", "/apis/apps/v1/deployments")).items),
  ];
  const before = await deployments();

  expect(await using(second, { two: whole }).failingUp()).toContain(
    'another ESO runs in this cluster, as release "one"',
  );
  await using(second, { two: further }).up();
  expect(await deployments()).toEqual([...before, "two-external-secrets"]);
  await second.destroy();
  expect([await kube("GET", FIXED_NAME), await deployments()]).toEqual([webhook, before]);
  await first.destroy();
});
