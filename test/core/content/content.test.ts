// What the controller cannot be asked: limits, containment, and errors that tell nothing. test/parity holds the rest.
import { createPrivateKey, publicEncrypt } from "node:crypto";
import { compareSync } from "bcryptjs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Chance } from "../../../core/content/chance.js";
import { toText } from "../../../core/content/go/bytes.js";
import { shapeEntry } from "../../../core/content/keys.js";
import { valueAt } from "../../../core/content/path/index.js";
import { execute } from "../../../core/content/template/execute.js";
import { functions } from "../../../core/content/template/functions/index.js";
import { Fault } from "../../../core/schema/errors.js";
import { withoutValues } from "../../../core/sync/operator/events.js";
import certificates from "../../parity/certificates.json";

const CANARY = "c4n4ry";
const run = (source: string, data: Record<string, string> = { v: CANARY }) =>
  execute(source, new Map(Object.entries(data)), { chance: new Chance() });

describe("limits", () => {
  it.each(
    [
      ["{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}", "2000000 steps"],
      ["{{ range 9999999999999 }}{{ end }}", "2000000 steps"],
      ['{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}', "200 levels"],
      [`{{ ${"(".repeat(500)}1${")".repeat(500)} }}`, "200 levels"],
      ['{{ $d := dict }}{{ set $d "d" $d }}', "200 levels"],
      ['{{ repeat 999999999999 "x" }}', "8 MiB"],
      ['{{ $s := "x" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}', "8 MiB"],
      ["{{ $l := list 1 }}{{ range 99 }}{{ $l = list $l $l }}{{ end }}{{ toJson $l }}", "2000000 steps"],
      [`{{ 1 }}${"x".repeat(1024 * 1024)}`, "over 1 MiB"],
    ].map(([source, limit]) => ({ source, limit, shown: source.slice(0, 60) })),
  )("refuse $shown", ({ source, limit }) => {
    expect(() => run(source)).toThrow(limit);
  });

  it("leave room for the largest Secret", () => {
    expect(run("{{ .v | b64enc | b64dec | trim | toJson | len }}", { v: "x".repeat(1024 * 1024) })).toBe("1048578");
  });

  it("match a hostile expression in linear time", () => {
    expect(run('{{ regexMatch "(a+)+$" .v }}', { v: `${"a".repeat(50_000)}b` })).toBe("false");
  });
});

describe("a template", () => {
  it.each([
    '{{ env "HOME" }}',
    '{{ expandenv "$HOME" }}',
    '{{ getHostByName "localhost" }}',
    "{{ constructor }}",
    "{{ .constructor }}",
    "{{ .v.length }}",
    "{{ (list).map }}",
    "{{ now.constructor }}",
  ])("cannot reach out with %s", (source) => expect(() => run(source)).toThrow(Fault));

  it("takes __proto__ for a key like any other", () => {
    expect(run('{{ merge (dict) (fromJson `{"__proto__": {"polluted": 1}}`) | toJson }}')).toBe(
      '{"__proto__":{"polluted":1}}',
    );
    expect({}).not.toHaveProperty("polluted");
  });

  it("names a missing key even before default", () => {
    expect(() => run('{{ .nope | default "x" }}')).toThrow('there is no key "nope", only v');
  });

  it("has ESO's newer functions", () => {
    const sealed = publicEncrypt(
      { key: createPrivateKey(certificates.leafKey), oaepHash: "sha256" },
      Buffer.from("plain"),
    ).toString("latin1");
    expect(
      run('{{ rsaDecrypt "RSA-OAEP" "SHA256" .sealed .leafKey }} {{ certSANs .leaf }}', { ...certificates, sealed }),
    ).toBe("plain [a.example.com 127.0.0.1 ::1 a@example.com spiffe://a/b]");
    expect(compareSync(CANARY, run("{{ bcrypt .v }}"))).toBe(true);
  });
});

describe("keys", () => {
  const shape = (fetched: Record<string, string>, ...rewrite: object[]) =>
    Object.fromEntries(
      shapeEntry(new Map(Object.entries(fetched)), { extract: { key: "k" }, rewrite }, "f", new Chance()),
    );
  const objects = { a: '{"x": 1, "y": 1}', b: '{"y": 2}' };

  it("refuse the rewrite target that Go reads as one name", () => {
    expect(() => shape({ a: "1" }, { regexp: { source: "(.*)", target: "$1_X" } })).toThrow(
      "Go reads $1_X as one name. Write ${1}_X",
    );
  });

  it("refuse a rewrite that makes two keys one", () => {
    expect(() => shape({ a: "1", b: "2" }, { regexp: { source: ".", target: "x" } })).toThrow(
      'two keys both become "x"',
    );
  });

  it("merge objects by priority", () => {
    expect(() => shape(objects, { merge: {} })).toThrow('several objects set "y"');
    expect(shape(objects, { merge: { conflictPolicy: "Ignore", priority: ["a"] } })).toEqual({ x: "1", y: "1" });
    expect(shape(objects, { merge: { conflictPolicy: "Ignore", strategy: "JSON", into: "all" } })).toEqual({
      ...objects,
      all: '{"x":1,"y":2}',
    });
  });
});

describe("any input gives a value or an error of ours that holds no value", () => {
  const holds = (work: (input: string) => unknown, inputs: fc.Arbitrary<string>) =>
    fc.assert(
      fc.property(inputs, (input) => {
        try {
          work(input);
        } catch (error) {
          expect(error).toBeInstanceOf(Fault);
          expect(error.message).not.toMatch(new RegExp(`unexpected|${CANARY}`));
        }
      }),
      { seed: 5, numRuns: 3000 },
    );
  const joined = (pieces: string[], glue = "") =>
    fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(glue));
  const operands = [
    ".v",
    ".",
    "1",
    "-7",
    "2.5",
    "nil",
    "true",
    '""',
    '"%d ("',
    "(list .v)",
    "(dict .v .v)",
    "(fromJson .j)",
    "now",
  ];

  it("as a template", () => {
    holds(
      run,
      joined([
        ..."{{|{{|}}|}}| |-|(|)|$x|:=|=|,|if|else|end|range|with|define|template|break|/*|*/|'|\"|`|\\|0x|1e|\xff|len|index".split(
          "|",
        ),
        "|",
        ...operands,
      ]),
    );
  });

  it("as a call of any function", () => {
    const names = [...functions.keys()].filter((name) => !/bcrypt|htpasswd|^gen/.test(name));
    const calls = fc
      .tuple(fc.constantFrom(...names), fc.array(fc.constantFrom(...operands), { maxLength: 3 }))
      .map(([name, args]) => `{{ ${name} ${args.join(" ")} }}`);
    holds((source) => run(source, { v: CANARY, j: `{"${CANARY}": ["${CANARY}"]}` }), calls);
  });

  it("as a path", () => {
    const document = `{"a": [{"b": "${CANARY}"}, 1, [null]], "c": "\\u00`;
    holds(
      (path) => valueAt(document, path),
      joined([...'a b 0 . . # ( ) [ ] { } , : * ? \\ " == % ~ ! @ @this @flatten @dig @tostr'.split(" "), "|"]),
    );
  });

  it("as bytes", () => {
    fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), (text) => toText(Buffer.from(text).toString("latin1")) === text),
      { seed: 5 },
    );
  });
});

it.each([
  `executing "a" at <fail .a>: error calling fail: ${CANARY}`,
  `executing "a" at <.a>: range can't iterate over ${CANARY}`,
  `could not unmarshal template to 'map[string][]byte': yaml: ${CANARY}`,
  `Secret "x" is invalid: metadata.labels: Invalid value: "${CANARY}": a valid label`,
  `error processing spec.data[0] (key: db), err: a wording that nobody has seen yet: ${CANARY}`,
])("ESO's event loses the value in %s", (message) => {
  expect(withoutValues(message)).not.toContain(CANARY);
});
