// Hashed and derived passwords.
import { createHash, createHmac, scryptSync } from "node:crypto";
import { lazy } from "../../../schema/lazy.js";
import type { Chance } from "../../chance.js";
import { MAX_STEPS, spend } from "../../go/budget.js";
import { type Bytes, fromText, toBuffer, toText } from "../../go/bytes.js";
import { type Functions, fn, refuse, variadic } from "./signature.js";

const bcryptLibrary = lazy(() => require("bcryptjs") as typeof import("bcryptjs"));
const MOST_HASHES = 100;

function bcrypt(this: Chance, password: Bytes): string {
  // Sprig gives its error as the result.
  if (password.length > 72) return "failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes";
  if (fromText(toText(password)) !== password) refuse("the password is not UTF-8 text", "Encode it first, with b64enc");
  spend(MAX_STEPS / MOST_HASHES);
  const { encodeBase64, hashSync } = bcryptLibrary();
  return hashSync(toText(password), `$2a$10$${encodeBase64(this.bytes(16), 16)}`);
}

/** ESO 0.16 takes no algorithm and 2.9 needs one, so both forms work here. */
function htpasswd(this: Chance, user: Bytes, password: Bytes, ...algorithm: Bytes[]): Bytes {
  if (algorithm.length > 1) refuse("it takes a user, a password and an algorithm", "Correct the call");
  if (user.includes(":")) return `invalid username: ${user}`;
  if (algorithm[0] === "sha") return `${user}:{SHA}${createHash("sha1").update(toBuffer(password)).digest("base64")}`;
  return `${user}:${bcrypt.call(this, password)}`;
}

// The tables of the Master Password algorithm: the shapes of each type, and the characters of each place in a shape.
const LONG_SHAPES = ["vvv", "cvv", "vcv", "vvc", "ccv", "vcc", "cvc"].flatMap((endings) =>
  [1, 2, 3].map((place) =>
    [...endings]
      .map((ending) => `Cvc${ending}`)
      .toSpliced(place, 0, "no")
      .join(""),
  ),
);
const SHAPES = new Map([
  ["maximum", [`ano${"x".repeat(17)}`, `a${"x".repeat(17)}no`]],
  ["long", LONG_SHAPES],
  ["medium", ["CvcnoCvc", "CvcCvcno"]],
  ["short", ["Cvcn"]],
  ["basic", ["aaanaaan", "aannaaan", "aaannaaa"]],
  ["pin", ["nnnn"]],
]);
const [CONSONANTS, DIGITS] = ["bcdfghjklmnpqrstvwxyz", "0123456789"];
const LETTERS = `AEIOUaeiou${CONSONANTS.toUpperCase()}${CONSONANTS}`;
const CHARACTERS: Record<string, string> = {
  v: "aeiou",
  c: CONSONANTS,
  C: CONSONANTS.toUpperCase(),
  a: LETTERS,
  n: DIGITS,
  o: "@&%?,=[]_:-+*$#!'^~;()/.",
  x: `${LETTERS}${DIGITS}!@#$%^&*()`,
};

function derivePassword(counter: bigint, type: Bytes, password: Bytes, user: Bytes, site: Bytes): Bytes {
  const shapes = SHAPES.get(type);
  if (!shapes) return `cannot find password template ${type}`;
  if (BigInt.asUintN(32, counter) !== counter) refuse("the counter does not fit 32 bits");
  spend(MAX_STEPS / MOST_HASHES);
  const word = (value: number | bigint): Buffer => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const scoped = (text: Bytes): Buffer =>
    Buffer.concat([Buffer.from("com.lyndir.masterpassword"), word(text.length), toBuffer(text)]);
  const key = scryptSync(toBuffer(password), scoped(user), 64, { N: 32768, r: 8, p: 2, maxmem: 64 * 1024 * 1024 });
  const seed = createHmac("sha256", key).update(scoped(site)).update(word(counter)).digest();
  const choose = (choices: ArrayLike<string>, index: number): string =>
    choices[seed.readUInt8(index) % choices.length] ?? "";
  return [...choose(shapes, 0)].map((place, index) => choose(CHARACTERS[place] ?? "", index + 1)).join("");
}

export const passwords: Functions = {
  bcrypt: fn(["string"], bcrypt),
  htpasswd: variadic(["string", "string"], "string", htpasswd),
  derivePassword: fn(["int", "string", "string", "string", "string"], derivePassword),
};
