import { execFile } from "node:child_process";
import { cached } from "../spec/lazy.js";

const values = new Map<string, Promise<string | undefined>>();

/**
 * A config value as it is today. The CLI is asked, since during `destroy` a provider's `configure` hook gets the config
 * that state recorded, or on older releases none.
 */
export function currentConfig(stack: string, key: string): Promise<string | undefined> {
  const args = ["config", "get", "--non-interactive", `--stack=${stack}`, "--", key];
  return cached(
    values,
    `${stack} ${key}`,
    () =>
      new Promise((resolve) =>
        execFile("pulumi", args, { timeout: 30_000 }, (error, stdout) =>
          resolve(error ? undefined : stdout.replace(/\n$/, "")),
        ),
      ),
  );
}
