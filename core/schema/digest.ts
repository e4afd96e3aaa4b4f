import { createHash, randomBytes } from "node:crypto";

export const randomId = (): string => randomBytes(9).toString("base64url");

/** For declarations and names only, never for values. */
export const digestOf = (value: unknown, length = 22): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, length);
