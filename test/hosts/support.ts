import { decode, listSecrets, newNamespace, putSecret } from "../support/cluster.js";
import type { Report, TestHost } from "./world.js";

export type OpenHost = (ns: string) => TestHost | Promise<TestHost>;

/** A namespace with the login of the world's store. */
export async function newWorld() {
  const ns = await newNamespace();
  await putSecret(ns, "token", { token: process.env.VAULT_TOKEN });
  return ns;
}

export async function contentsOf(ns: string) {
  const all = (await listSecrets(ns)).filter(({ metadata }) => metadata.name !== "token");
  return Object.fromEntries(all.map(({ metadata, data }) => [metadata.name, decode(data)]));
}

export function fine({ text, isFine }: Report) {
  if (!isFine) throw new Error(`The run failed:\n${text}`);
  return text;
}

export const said = ({ text }: { text: string }) => text.replace(/\s+/g, " ");
