/** @module-tag thorough */
// Asks the real controller. `RECORD=1 npm run test:e2e -- parity` writes its answers down for `npm test` to replay.

import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { kube } from "../lab/clients.js";
import { ESO_RELEASE } from "../lab/tools.js";
import { createAll, listEso, listSecrets, readyOf } from "../support/cluster.js";
import { answerOf, manifestsOf, nameOf, readRecording, recordingOf } from "./answers.js";
import { cases } from "./cases.js";
import { theirReason } from "./reasons.js";
import { buildWorld, NAMESPACE } from "./world.js";

it("the recording is what the controller answers", async () => {
  await createAll(await buildWorld());
  const stores = async () => [
    ...(await listEso("secretstores", NAMESPACE)),
    await kube("GET", "/apis/external-secrets.io/v1/clustersecretstores/parity"),
  ];
  await expect
    .poll(async () => (await stores()).map(readyOf), { timeout: 60_000 })
    .toSatisfy((all) => all.every((ready) => ready === "True"));
  const refused = new Set<string>();
  for (const one of cases) await createAll(manifestsOf(one)).catch(() => refused.add(nameOf(one)));

  // A case may fail once before it succeeds, so the answers count only when they have stopped changing.
  let answers = {};
  const unsettled = async () => {
    const states = new Map(
      (await listEso("externalsecrets", NAMESPACE)).map((one) => [one.metadata.name, readyOf(one)]),
    );
    const secrets = new Map((await listSecrets(NAMESPACE)).map((one) => [one.metadata.name, one]));
    const { items: events } = await kube("GET", `/api/v1/namespaces/${NAMESPACE}/events?fieldSelector=type=Warning`);
    const reasons = new Map<string, string>(
      events.map(({ involvedObject, message }) => [involvedObject.name, theirReason(message)]),
    );
    const answerTo = (name: string) =>
      refused.has(name)
        ? "not in its CRD"
        : states.get(name) === "False"
          ? reasons.get(name)
          : answerOf(secrets.get(name));
    const previous = answers;
    answers = Object.fromEntries(cases.map(nameOf).map((name) => [name, answerTo(name)]));
    const isSettled = (name) =>
      (states.get(name) || refused.has(name)) &&
      answers[name] &&
      JSON.stringify(answers[name]) === JSON.stringify(previous[name]);
    return cases.filter((one) => !isSettled(nameOf(one))).map(({ name }) => name);
  };
  await expect.poll(unsettled, { timeout: 360_000, interval: 4000 }).toEqual([]);
  // Failing cases would keep the controller busy for the tests that follow.
  await kube("DELETE", `/apis/external-secrets.io/v1/namespaces/${NAMESPACE}/externalsecrets`);

  const lines = Object.entries(answers).map(([name, answer]) => `"${name}": ${JSON.stringify(answer)}`);
  if (process.env.RECORD) writeFileSync(recordingOf(ESO_RELEASE), `{\n${lines.join(",\n")}\n}\n`);
  expect(answers).toEqual(readRecording(ESO_RELEASE));
});
