import type { dynamic } from "@pulumi/pulumi";
import { lazy } from "../spec/lazy.js";

let configured: dynamic.Config | undefined;

/** Older releases of the CLI give `configure` nothing, and pass the config in the environment. */
const fromEnvironment = lazy(() => JSON.parse(process.env.PULUMI_CONFIG || "{}") as Record<string, string | undefined>);

export async function configure({ config }: dynamic.ConfigureRequest): Promise<void> {
  configured = config;
}

/** The stack's config as it is in this run, which `destroy` sees too. */
export function currentConfig(key: string): string | undefined {
  return configured?.get(key) ?? fromEnvironment()[key];
}
