import { sign } from "node:crypto";
import { invalid } from "../schema/errors.js";
import { jsonOf } from "./http.js";

/** Clocks differ, and a token from the future is refused. */
const SKEW_SECONDS = 30;

/** An assertion that lasts five minutes, signed with RS256. */
export function signedJwt(claims: object, pem: string): string {
  const iat = Math.floor(Date.now() / 1000) - SKEW_SECONDS;
  const parts = [
    { alg: "RS256", typ: "JWT" },
    { ...claims, iat, exp: iat + 300 },
  ];
  const text = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  try {
    return `${text}.${sign("sha256", Buffer.from(text), pem).toString("base64url")}`;
  } catch {
    throw invalid("the private key cannot be read", "Give the PEM text of an RSA key");
  }
}

/** In milliseconds. Undefined where the token does not say. */
export function expiryOfJwt(token: string): number | undefined {
  const seconds = jsonOf<{ exp?: unknown }>(Buffer.from(token.split(".")[1] ?? "", "base64url"))?.exp;
  return typeof seconds === "number" ? seconds * 1000 : undefined;
}
