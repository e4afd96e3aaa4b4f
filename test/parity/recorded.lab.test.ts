// Replays the real controller's recorded answers against `eso-sync eval`.

import { beforeAll, expect, it } from "vitest";
import { checkSyntax, snippetsOf } from "../../core/content/check.js";
import { esoSyncOn } from "../support/cli.js";
import { answerOf, manifestsOf, nameOf, readRecording } from "./answers.js";
import { cases } from "./cases.js";
import { ourReason } from "./reasons.js";
import { buildWorld } from "./world.js";

const [reference, former] = [readRecording("2.9.0"), readRecording("0.16.2")];
const fails = (answer: unknown) => String(answer).startsWith("fails");

/** The reference decides, unless it fails at what worked before: that must go on working. */
const expectedOf = (name: string) =>
  fails(reference[name]) && typeof former[name] === "object" ? former[name] : reference[name];

const secrets = new Map();
let errors: string[];

beforeAll(async () => {
  const { stdout, stderr } = await esoSyncOn(
    [...(await buildWorld()), ...cases.flatMap(manifestsOf)],
    "eval",
    "--reveal",
    "-o",
    "json",
  );
  for (const secret of JSON.parse(stdout).items) secrets.set(secret.metadata.name, secret);
  errors = stderr.split("\n").filter((line) => line.startsWith("error:"));
});

function parses(spec: object) {
  try {
    snippetsOf(spec).forEach(checkSyntax);
    return true;
  } catch {
    return false;
  }
}

it.each(cases.map((one) => [one.name, one] as const))("%s", (_, one) => {
  const error = errors.find((line) => line.includes(nameOf(one)));
  const secret = secrets.get(nameOf(one)) ?? (one.existing && manifestsOf(one)[0]);
  expect(error ? ourReason(parses(one.spec) ? error : `${error} (at parsing)`) : answerOf(secret), error).toEqual(
    expectedOf(nameOf(one)),
  );
});

it("fails only with errors of our own, and none quotes a value", () => {
  expect(errors.length).toBeGreaterThan(100);
  expect(errors.filter((line) => /unexpected|wörld|Ångström|Murphy.*Craig|BEGIN|aGVs/.test(line))).toEqual([]);
});
