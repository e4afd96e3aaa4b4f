import { randomInt } from "node:crypto";
import * as z from "zod";
import { fromText } from "../content/go/bytes.js";
import { encodeBase32 } from "../content/template/functions/encodings.js";
import { onFirstUse, refuse, secretKey } from "../schema/shapes.js";
import type { Generator } from "./generator.js";

const [LOWER, DIGITS] = ["abcdefghijklmnopqrstuvwxyz", "0123456789"];
const SYMBOLS = '~!@#$%^&*()_+`-={}|[]\\:"<>?,./';
const DEFAULT_LENGTH = 24;

const quarter = "a quarter of the length";
const fields = () =>
  z.strictObject({
    length: z.int().min(0).max(4096).optional().meta({ description: "How many characters it has.", default: "24" }),
    digits: z.int().min(0).optional().meta({ description: "How many of them are digits.", default: quarter }),
    symbols: z.int().min(0).optional().meta({ description: "How many of them are symbols.", default: quarter }),
    symbolCharacters: z
      .string()
      .optional()
      .meta({ description: "The symbols to choose from.", default: "30 of ASCII's" }),
    noUpper: z.boolean().optional().meta({ description: "Leaves capital letters out.", default: "false" }),
    allowRepeat: z.boolean().optional().meta({ description: "Lets a character occur twice.", default: "false" }),
    secretKeys: z
      .array(secretKey)
      .optional()
      .meta({ description: "Makes a password of its own for each of these keys.", default: '["password"]' }),
    encoding: z
      .enum(["raw", "base64", "base64url", "base32", "hex"])
      .optional()
      .meta({ description: "How the password is encoded.", default: '"raw"' }),
  });

type Spec = z.output<ReturnType<typeof fields>>;

/** Each class of characters, and how many of it the password has. */
function classesOf(spec: Spec): { name: string; alphabet: string[]; count: number }[] {
  const length = spec.length || DEFAULT_LENGTH;
  const { digits = Math.floor(length / 4), symbols = Math.floor(length / 4) } = spec;
  return [
    {
      name: "letters",
      alphabet: [...LOWER, ...(spec.noUpper ? "" : LOWER.toUpperCase())],
      count: length - digits - symbols,
    },
    { name: "digits", alphabet: [...DIGITS], count: digits },
    { name: "symbols", alphabet: [...new Set(spec.symbolCharacters || SYMBOLS)], count: symbols },
  ];
}

const schema = onFirstUse(() =>
  fields()
    .superRefine((spec, context) => {
      for (const { name, alphabet, count } of classesOf(spec)) {
        if (count < 0) refuse(context, ["length"], "its digits and symbols do not fit", "Raise it, or ask for fewer");
        if (count > alphabet.length && !spec.allowRepeat)
          refuse(context, ["allowRepeat"], `there are not ${count} different ${name}`, "Set it to true");
      }
      if (new Set(spec.secretKeys).size < (spec.secretKeys?.length ?? 0))
        refuse(context, ["secretKeys"], "it names a key twice", "Keep one");
    })
    .meta({ title: "PasswordGenerator", description: "A random password, under `password`." }),
);

function draw(spec: Spec): string {
  const password: string[] = [];
  for (const { alphabet, count } of classesOf(spec)) {
    const left = [...alphabet];
    for (let drawn = 0; drawn < count; drawn++) {
      const at = randomInt(left.length);
      password.splice(randomInt(password.length + 1), 0, left[at] ?? "");
      if (!spec.allowRepeat) left.splice(at, 1);
    }
  }
  return password.join("");
}

function encode(password: string, encoding: Spec["encoding"] = "raw"): string {
  if (encoding === "raw") return fromText(password);
  if (encoding === "base32") return encodeBase32(fromText(password));
  const text = Buffer.from(password).toString(encoding === "hex" ? "hex" : "base64");
  // Unlike Node's, Go's URL alphabet keeps the padding.
  return encoding === "base64url" ? text.replaceAll("+", "-").replaceAll("/", "_") : text;
}

const keysOf = ({ secretKeys = [] }: Spec): string[] => (secretKeys.length > 0 ? secretKeys : ["password"]);

export const Password = {
  field: "password",
  schema,
  lifetime: "kept",
  isLocal: true,
  keysOf,
  areKeysApart: true,
  generate: async (spec) => ({ values: new Map(keysOf(spec).map((key) => [key, encode(draw(spec), spec.encoding)])) }),
} satisfies Generator<Spec>;
