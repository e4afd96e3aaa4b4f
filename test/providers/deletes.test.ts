import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Proof } from "../../core/sync/claims/proof.js";
import { commandOf } from "../../providers/deletes/command-line.js";
import { evidenceOf } from "../../providers/deletes/evidence.js";
import { type Entry, RunRecord } from "../../providers/deletes/run-record.js";

const UP = { isDestroy: false, isPartial: false };
const PARTIAL = { isDestroy: false, isPartial: true };
const DESTROY = { isDestroy: true, isPartial: false };

it.each([
  ["up --yes --stack test", {}, UP],
  ["watch", {}, UP],
  ["up --replace urn --target-dependents", {}, UP],
  ["up -m destroy", {}, UP],
  ["-C destroy up", {}, UP],
  ["--stack up destroy", {}, DESTROY],
  ["dn -m update --exclude-protected", {}, DESTROY],
  ["up --continue-on-error", {}, PARTIAL],
  ["--cwd a update --continue-on-error=true", {}, PARTIAL],
  ["up --continue-on-error=false", { PULUMI_CONTINUE_ON_ERROR: "true" }, UP],
  ["up", { PULUMI_CONTINUE_ON_ERROR: "1" }, PARTIAL],
  ["up", { PULUMI_OPTION_CONTINUE_ON_ERROR: "true" }, PARTIAL],
  ["up", { PULUMI_OPTION_TARGET: "urn" }, PARTIAL],
  ["up -yt urn", {}, PARTIAL],
  ["up --target=urn", {}, PARTIAL],
  ["up --target-replace urn", {}, PARTIAL],
  ["up --exclude urn", {}, PARTIAL],
  ["serve", {}, undefined],
])("reads `pulumi %s` with %o", (words, env, command) => {
  expect(commandOf(words.split(" "), env)).toEqual(command);
});

const KEY = { kind: "Secret", namespace: "a", name: "key" } as const;
const SEEN = { seesAll: true };
const SYNCED = [
  { pending: 1 },
  { registered: "a" },
  { checked: "a" },
  { pending: -1, declares: [{ ...KEY, name: "other" }] },
];

it.for<[string, Parameters<typeof evidenceOf>[0], Entry[], string]>([
  ["a plain destroy", DESTROY, [], "goes"],
  ["a destroy that runs the program", DESTROY, [SEEN, { registered: "a", declares: [KEY] }, { failed: true }], "goes"],
  ["an ordinary removal", UP, [SEEN, ...SYNCED], "goes"],
  ["an ordinary removal through the plugin", UP, SYNCED, "goes"],
  ["the removal of the whole package", UP, [], "goes"],
  ["a rename", UP, [...SYNCED, { declares: [KEY] }], "is declared"],
  ["--continue-on-error with no failure", PARTIAL, [SEEN, ...SYNCED], "goes"],
  ["a target that has left the program", PARTIAL, [SEEN, { registered: "a" }], "goes"],
  ["the same, where it was renamed", PARTIAL, [SEEN, { registered: "a", declares: [KEY] }], "Pulumi skipped"],
  ["a run aimed at some of ours", PARTIAL, [SEEN, ...SYNCED, { registered: "b" }], "aimed at a part"],
  ["a failure", PARTIAL, [SEEN, ...SYNCED, { failed: true }], "a resource failed"],
  ["a program that throws at its end", UP, [SEEN, ...SYNCED, { failed: true }], "a resource failed"],
  ["an input that stays unknown", UP, [SEEN, { pending: 1 }], "not known"],
  ["a record that lacks its beginning", UP, [{ pending: -1 }], "not known"],
  ["a partial run with no record", PARTIAL, [], "cannot see"],
  ["a partial run through a component provider", PARTIAL, SYNCED, "cannot see"],
  ["a partial run beside another provider's component", PARTIAL, [SEEN, ...SYNCED, { seesAll: false }], "cannot see"],
  ["a record that is gone", UP, [{ isLost: true }], "cannot be read"],
  ["an unknown command with no record", undefined, [], "cannot tell which"],
  ["an unknown command with a whole record", undefined, [SEEN, ...SYNCED], "goes"],
])("decides on %s", ([, command, entries, expected]) => {
  const proof = new Proof(evidenceOf(command, entries));
  const decide = () => {
    proof.require(KEY);
    return proof.declares(KEY) ? "is declared" : "goes";
  };
  if (expected === "goes" || expected === "is declared") expect(decide()).toBe(expected);
  else expect(decide).toThrow(new RegExp(`^it is kept for now, as .*${expected}`));
});

it("reads this run's entries from every record that is named, and notices one that is gone", () => {
  const folder = mkdtempSync(join(tmpdir(), "records-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [own, other] = ["own", "other"].map((name) => new RunRecord(join(folder, name)));
  expect(own.read()).toEqual([]);
  own.add({ see: other.path });
  other.add({ see: own.path, failed: true });
  expect(own.read().map(({ failed }) => failed)).toEqual([undefined, true]);
  rmSync(other.path);
  expect(own.read().at(-1)).toEqual({ isLost: true });
});
