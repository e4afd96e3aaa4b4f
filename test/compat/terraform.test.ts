// A configuration that was written against any release's provider must be valid for this one.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import current from "../../terraform/provider/schema.json";

type Schema = Record<string, Record<string, string>>;

function breaksOf(then: Schema, now: Schema) {
  return Object.entries(then).flatMap(([block, was]) => {
    const is = now[block] ?? {};
    const changed = Object.keys(was).filter(
      (path) => ![was[path], was[path].replace("Required", "Optional")].includes(is[path]),
    );
    const hasParent = (path: string) => !path.includes(".") || path.replace(/\.\w+$/, "") in was;
    const demanded = Object.keys(is).filter(
      (path) => !(path in was) && hasParent(path) && is[path].startsWith("Required"),
    );
    return [...changed, ...demanded].map((path) => `${block} ${path}`);
  });
}

/** The changelog has the step for these: a credential's `value`, and `ref`, which is sensitive. */
const ANNOUNCED = /( ref|\.value)$/;
const FROZEN = join(__dirname, "terraform");

it.each(readdirSync(FROZEN).filter((name) => name.startsWith("schema-")))("keeps all of %s", (name) => {
  expect(
    breaksOf(JSON.parse(readFileSync(join(FROZEN, name), "utf8")), current).filter((one) => !ANNOUNCED.test(one)),
  ).toEqual([]);
});

it("takes a lost attribute, a new type and a new demand for breaks", () => {
  const then = { a: { lost: "Optional, string", typed: "Optional, string", eased: "Required, string" } };
  const now = {
    a: {
      typed: "Optional, bool",
      eased: "Optional, string",
      new: "Required, bool",
      o: "Optional, object",
      "o.p": "Required, bool",
    },
  };
  expect(breaksOf(then, now)).toEqual(["a lost", "a typed", "a new"]);
});
