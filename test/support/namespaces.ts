import { expect } from "vitest";
import { kube } from "../lab/clients.js";
import { namespaceNamed } from "./cluster.js";

/** A stand-in must outlast the objects that use it: a vendor's SDK would hold the controller's one worker for minutes. */
export async function removeNamespace(namespace: string) {
  await kube("DELETE", `/api/v1/namespaces/${namespace}`);
  await expect
    .poll(async () => (await kube("GET", namespaceNamed(namespace))).items, { timeout: 90_000, interval: 200 })
    .toEqual([]);
}
