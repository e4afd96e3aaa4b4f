import { createHash, X509Certificate } from "node:crypto";
import { expect, it } from "vitest";
import { Chance } from "../../../core/content/chance.js";
import { makeContent } from "../../../core/content/content.js";
import { makeStableContent } from "../../../core/sync/direct/replay.js";

const DAY = 86_400_000;
const secretOf = (v: string) => ({ metadata: {}, spec: { dataFrom: [{}], target: { template: { data: { v } } } } });
const fetchedOf = (password: string) => ({ dataFrom: [new Map([["password", password]])], data: [], templateFrom: [] });

function render(template: string, before?, { password = "first", now = Date.now() } = {}) {
  const claims = before ? [{ keys: ["v"], replay: before.replay }] : [];
  return makeStableContent(secretOf(template), fetchedOf(password), before?.content.data ?? new Map(), claims, now);
}
const textIn = ({ content }) => content.data.get("v");

const SIGNED = `{{ $ca := genCAWithKey "ca" 365 (genPrivateKey "ecdsa") }}{{ (genSignedCertWithKey "app" nil nil 30 $ca (genPrivateKey "ecdsa")).Cert }}`;

it.each([
  "{{ randAlphaNum 20 }}{{ .password }}",
  "{{ randNumeric 2 }}{{ .password }}",
  "{{ randAlphaNum 40 | trunc 1 }}{{ .password }}",
])("%s stays until its input changes", (template) => {
  const first = render(template);
  expect(render(template, first)).toEqual(first);
  expect(textIn(render(template, first, { password: "second" }))).toMatch(/second$/);
  const edited = { ...first, content: { data: new Map([["v", "edited"]]) } };
  expect(textIn(render(template, edited))).toMatch(/first$/);
});

it("stores no print that a guess of the value and of a few random characters could confirm", () => {
  for (const template of [
    "{{ randNumeric 2 }}{{ .password | sha256sum }}",
    "{{ randAlphaNum 40 | trunc 1 }}{{ .password }}",
  ])
    expect(render(template).replay).toEqual({ time: expect.any(Number), seal: expect.any(String) });
});

it("stores no seed from which a discarded key would follow", () => {
  expect(render(SIGNED).replay).toEqual({ time: expect.any(Number), print: expect.stringMatching(/^.{8}$/) });
});

it("replaces the seed that an older claim has, and keeps the data", () => {
  const [seed, time] = [Buffer.alloc(32, 7), Date.now()];
  const content = makeContent(secretOf(SIGNED), fetchedOf("first"), {
    hidden: new Chance(seed, time),
    visible: new Chance(),
  });
  const mask = createHash("sha256")
    .update(JSON.stringify([...content.data]))
    .digest();
  const seal = Buffer.from(mask.map((byte, at) => byte ^ seed[at])).toString("base64");
  const next = render(SIGNED, { content, replay: { time, seal } });
  expect([textIn(next), next.replay]).toEqual([textIn({ content }), { time, print: expect.any(String) }]);
  expect(render(SIGNED, next)).toEqual(next);
});

it("renews a certificate after two thirds of its life", () => {
  const first = render(SIGNED);
  const serialAfter = (days: number) =>
    new X509Certificate(textIn(render(SIGNED, first, { now: Date.now() + days * DAY }))).serialNumber;
  expect(serialAfter(19)).toBe(serialAfter(0));
  expect(serialAfter(21)).not.toBe(serialAfter(0));
});
