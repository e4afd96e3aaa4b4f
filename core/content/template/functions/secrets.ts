// Encryption and random values. All draw from the rendering's Chance.
import { createCipheriv, createDecipheriv } from "node:crypto";
import type { Chance } from "../../chance.js";
import { decodeBase64 } from "../../go/base64.js";
import { spend, spendBytes } from "../../go/budget.js";
import { type Bytes, fromBuffer, runesOf, toBuffer } from "../../go/bytes.js";
import { type Functions, fn, refuse } from "./signature.js";

const aesKey = (password: Bytes): Buffer => Buffer.concat([toBuffer(password)], 32);

function encrypt(this: Chance, password: Bytes, plain: Bytes): string {
  if (plain === "") return "";
  const iv = this.bytes(16);
  const cipher = createCipheriv("aes-256-cbc", aesKey(password), iv);
  return Buffer.concat([iv, cipher.update(toBuffer(plain)), cipher.final()]).toString("base64");
}

function decrypt(password: Bytes, encoded: Bytes): Bytes {
  if (encoded === "") return "";
  const sealed = decodeBase64(encoded);
  if (typeof sealed === "number") return refuse("the value is not base64");
  const decipher = createDecipheriv("aes-256-cbc", aesKey(password), toBuffer(sealed.slice(0, 16)));
  return fromBuffer(Buffer.concat([decipher.update(toBuffer(sealed.slice(16))), decipher.final()]));
}

const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));

function drawing(allowed: RegExp): Functions[string] {
  const alphabet = PRINTABLE.filter((character) => allowed.test(character));
  return fn(["int"], function (count) {
    const length = Math.max(Number(count), 0);
    spend(length * 8);
    return Array.from({ length }, () => alphabet[Number(this.below(BigInt(alphabet.length)))]).join("");
  });
}

export const secrets: Functions = {
  encryptAES: fn(["string", "string"], encrypt),
  decryptAES: fn(["string", "string"], decrypt),
  randAlphaNum: drawing(/[a-z\d]/i),
  randAlpha: drawing(/[a-z]/i),
  randNumeric: drawing(/\d/),
  randAscii: drawing(/./),
  randBytes: fn(["int"], function (count) {
    spendBytes(Math.abs(Number(count)));
    return this.bytes(Number(count)).toString("base64");
  }),
  randInt: fn(["int", "int"], function (least, bound) {
    return bound > least ? least + this.below(bound - least) : refuse("the range is empty");
  }),
  shuffle: fn(["string"], function (bytes) {
    spend(bytes.length * 8);
    const keyed = runesOf(bytes).map((rune) => ({ rune, rank: this.bytes(6).readUIntBE(0, 6) }));
    return keyed
      .sort((a, b) => a.rank - b.rank)
      .map(({ rune }) => rune)
      .join("");
  }),
  uuidv4: fn([], function () {
    const digits = this.bytes(15).toString("hex");
    return digits.replace(/(.{8})(.{4})(.{3})(.{3})/, `$1-$2-4$3-${"89ab"[Number(this.below(4n))]}$4-`);
  }),
};
