import { execFile } from "node:child_process";
import { cached } from "../../core/schema/lazy.js";

/** A credential as state keeps it. A part that came out of the stack's config is marked with its key. */
export type Part = string | { stack: string; config: string; was: string };

/** Shorter values may stand in a text by chance. */
const SHORTEST_CREDENTIAL = 8;

export function markConfig(text: string, stack: string, config: Record<string, string>): Part[] {
  let parts: Part[] = [text];
  const longestFirst = Object.entries(config).sort(([, a], [, b]) => b.length - a.length);
  for (const [key, was] of longestFirst.filter(([, value]) => value.length >= SHORTEST_CREDENTIAL)) {
    const mark = (part: string): Part[] =>
      part.split(was).flatMap((piece, index) => (index ? [{ stack, config: key, was }, piece] : [piece]));
    parts = parts.flatMap((part) => (typeof part === "string" ? mark(part) : [part]));
  }
  return parts;
}

/** Pulumi masks a config secret in its logs only as it stands, or as Go escapes it in JSON. */
export const toMaskableJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[<>&\u2028\u2029]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** What the Pulumi CLI prints. Undefined if it fails. */
export const askPulumi = (command: string[], stack: string, ...operands: string[]): Promise<string | undefined> =>
  new Promise((resolve) =>
    execFile(
      "pulumi",
      [...command, "--non-interactive", `--stack=${stack}`, "--", ...operands],
      { timeout: 30_000, maxBuffer: 2 ** 29 },
      (error, stdout) => resolve(error ? undefined : stdout.replace(/\n$/, "")),
    ),
  );

const values = new Map<string, Promise<string | undefined>>();

/**
 * A config value as it is today. The CLI is asked, since during `destroy` a provider's `configure` hook gets the config
 * that state recorded, or on older releases none.
 */
function currentConfig(stack: string, key: string): Promise<string | undefined> {
  return cached(values, `${stack} ${key}`, () => askPulumi(["config", "get"], stack, key));
}

/** The text with today's config, then as it was if that differs. */
export async function versionsOf(parts: Part[]): Promise<string[]> {
  const then = parts.map((part) => (typeof part === "string" ? part : part.was));
  const now = await Promise.all(
    parts.map((part) => (typeof part === "string" ? part : currentConfig(part.stack, part.config))),
  );
  return [...new Set([now.map((part, index) => part ?? then[index]).join(""), then.join("")])];
}

/** The text as the program gave it. */
export const asDeclared = (parts: Part[]): string =>
  parts.map((part) => (typeof part === "string" ? part : part.was)).join("");
