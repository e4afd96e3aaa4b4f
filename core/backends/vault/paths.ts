import { invalid } from "../../schema/errors.js";
import type { VaultConfig } from "./schema.js";

/** A key may repeat the mount, and "data/" after it. */
export function dataPath({ path: mount, version }: Pick<VaultConfig, "path" | "version">, key: string): string {
  if (mount === undefined) return version === "v1" || key.includes("/data/") ? key : key.replace(/\/|$/, "/data/");
  const bare = key.startsWith(`${mount}/`) ? key.slice(mount.length + 1) : undefined;
  return version === "v1" ? `${mount}/${bare ?? key}` : `${mount}/data/${bare?.replace(/^data\//, "") ?? key}`;
}

export function metadataPath({ path: mount, version }: VaultConfig, key: string): string {
  if (mount !== undefined) return version === "v1" ? `${mount}/${key}` : `${mount}/metadata/${key}`;
  if (version === "v2" && key.includes("/data/")) return key.replace("/data/", "/metadata/");
  throw invalid("metadata and find need to know the mount", "Set the store's path");
}
