import { Fault, invalid, quote } from "../../schema/errors.js";
import type { VaultConfig } from "./schema.js";

/** A key may repeat the mount, and "data/" after it. */
export function dataPath({ path: mount, version }: Pick<VaultConfig, "path" | "version">, key: string): string {
  if (mount === undefined) return version === "v1" || key.includes("/data/") ? key : key.replace(/\/|$/, "/data/");
  const bare = key.startsWith(`${mount}/`) ? key.slice(mount.length + 1) : undefined;
  return version === "v1" ? `${mount}/${bare ?? key}` : `${mount}/data/${bare?.replace(/^data\//, "") ?? key}`;
}

/** As the audit log spells a key, as `vault kv` does, and without its mount. */
export function spellingsOf(config: Pick<VaultConfig, "path" | "version" | "namespace">, key: string): string[] {
  const full = dataPath(config, key.replace(/^\/+/, ""));
  const plain = config.version === "v1" ? full : full.replace("/data/", "/");
  const bare = plain.slice((config.path?.length ?? plain.indexOf("/")) + 1);
  return [full, plain, bare, ...(config.namespace ? [`${config.namespace}/${full}`] : [])];
}

export function metadataPath({ path: mount, version }: VaultConfig, key: string): string {
  if (mount !== undefined) return version === "v1" ? `${mount}/${key}` : `${mount}/metadata/${key}`;
  if (version === "v2" && key.includes("/data/")) return key.replace("/data/", "/metadata/");
  throw invalid("metadata and find need to know the mount", "Set the store's path");
}

export interface Mount {
  type?: string;
  /** With a slash at the end. */
  path?: string;
  options?: { version?: string } | null;
}

/** `asked` is a path at which Vault gave nothing. */
export function checkMount({ path, version }: VaultConfig, { path: at = "", options }: Mount, asked: string): void {
  const [mount, actual] = [at.replace(/\/$/, ""), options?.version === "2" ? "v2" : "v1"];
  const isMountAlone = path === undefined || path.replace(/^\/|\/$/g, "") === mount;
  const slip = (cause: string, fix: string): Fault => new Fault({ kind: "missing", cause, fix });
  if (actual === "v2" && version === "v2" && !isMountAlone) {
    const fix = `Set path to ${quote(mount)}, and start each key with the folder, without "data/"`;
    throw slip(`the store's path ${quote(path ?? "")} is more than the mount, and must be the mount alone`, fix);
  }
  // A store of version 1 can read a mount of version 2 by spelling its paths out.
  if (actual !== version && !(version === "v1" && asked.startsWith(`${mount}/data/`)))
    throw slip(
      `the mount ${quote(mount)} is KV version ${actual.slice(1)}, and the store says ${version}`,
      `Set the store's version to "${actual}"`,
    );
}
