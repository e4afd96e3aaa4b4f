// `validate` against the real API server, on objects of every kind and provider of ESO.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { esoShapes } from "../../cli/checks/shapes.js";
import { esoShapes as generateShapes } from "../../scripts/generate/eso-shapes.js";
import { kube } from "../lab/clients.js";
import { ESO_RELEASE, installController, ROOT } from "../lab/tools.js";
import { esoSyncOn } from "../support/cli.js";
import { drawObjects } from "./drawn-objects.js";

async function refusedByUs(objects: object[]) {
  const { findings } = JSON.parse((await esoSyncOn(objects, "validate", "-o", "json")).stdout);
  return new Set(
    findings.flatMap(({ severity, resource }) => (severity === "error" ? /drawn-\d+/.exec(resource)[0] : [])),
  );
}

const refusalOfServer = ({ apiVersion, kind, metadata, spec }) =>
  kube(
    "POST",
    `/apis/${apiVersion}${metadata.namespace ? "/namespaces/default" : ""}/${kind.toLowerCase()}s?dryRun=All&fieldValidation=Strict`,
    { apiVersion, kind, metadata, spec },
  ).then(
    () => undefined,
    ({ message }) => message,
  );

it("finds every planted fault, and the API server accepts what passes", async () => {
  const drawn = drawObjects(15, "default", 4);
  const refused = await refusedByUs(drawn.map(({ object }) => object));
  const valid = drawn.filter(({ object }) => !refused.has(object.metadata.name));
  // ESO asks more of an object than its CRD does, so not every draw is valid.
  const sorts = (all: typeof drawn) => new Set(all.map(({ kind, provider }) => provider ?? kind));
  expect([sorts(valid), new Set(valid.map(({ kind }) => kind))]).toEqual([
    sorts(drawn),
    new Set(Object.keys(esoShapes().kinds)),
  ]);

  const faulty = valid.flatMap((one) => one.faulty);
  const found = await refusedByUs(faulty.map(({ object }) => object));
  expect(faulty.filter(({ object }) => !found.has(object.metadata.name))).toEqual([]);

  const refusals = await Promise.all(valid.map(({ object }) => refusalOfServer(object)));
  const passed = await Promise.all(faulty.map(async (one) => ((await refusalOfServer(one.object)) ? [] : [one])));
  // The older release does not require every field that 2.9.0 does.
  expect(passed.flat().filter(({ fault }) => ESO_RELEASE !== "0.16.2" || fault !== "a missing field")).toEqual([]);
  // The older release lacks some kinds, fields and choices, and requires some fields that are now optional.
  const isOfRelease = (refusal: string) =>
    ESO_RELEASE === "0.16.2" &&
    /: 404|unknown field|Unsupported value|Required value|at least 1 prop|at most 1|must be of type/.test(refusal);
  expect(refusals.filter((one) => one && !isOfRelease(one))).toEqual([]);
  expect(refusals.filter((one) => !one).length).toBeGreaterThan(valid.length / 3);
});

it("has the shapes of the release that it names, and of no other", () => {
  const [[path, text]] = generateShapes(installController().crds);
  expect(text === readFileSync(join(ROOT, path), "utf8")).toBe(ESO_RELEASE === "2.9.0");
});
