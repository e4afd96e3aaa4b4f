// Plain clients for the lab's servers. They share no code with the product, so they can judge it.
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";

export function labFile(name: string) {
  if (!process.env.LAB_DIR) throw new Error("The lab is not running. Use `npm test`, or `npm run lab -- CMD`.");
  return readFileSync(join(process.env.LAB_DIR, name), "utf8");
}

const agents = {
  "http:": new http.Agent({ keepAlive: true, maxSockets: 64 }),
  "https:": new https.Agent({ keepAlive: true, maxSockets: 64 }),
};

function send(url: string, method: string, headers: Record<string, string>, body?: unknown) {
  const isSecure = url.startsWith("https:");
  const payload = body === undefined ? "" : typeof body === "string" ? body : JSON.stringify(body);
  const options = {
    method,
    headers: { ...headers, "content-length": Buffer.byteLength(payload) },
    ca: labFile("ca.crt"),
    agent: agents[isSecure ? "https:" : "http:"],
  };
  return new Promise<{ status: number; text: string }>((resolve, reject) => {
    const request = (isSecure ? https : http).request(url, options, async (response) => {
      resolve({ status: response.statusCode ?? 0, text: Buffer.concat(await response.toArray()).toString() });
    });
    request.on("error", reject).end(payload);
  });
}

async function call(url: string, method: string, headers: Record<string, string>, body?: unknown) {
  const { status, text } = await send(url, method, headers, body);
  if (status === 404 && (method === "GET" || method === "DELETE")) return undefined;
  if (status >= 300) throw Object.assign(new Error(`${method} ${url}: ${status} ${text}`), { status });
  return text.startsWith("{") ? JSON.parse(text) : text;
}

/** Undefined for a GET or DELETE of what is not there. PATCH is a merge patch. */
export function kube(method: string, path: string, body?: unknown, token = process.env.LAB_KUBE_TOKEN) {
  const type = method === "PATCH" ? "application/merge-patch+json" : "application/json";
  const headers = { authorization: `Bearer ${token}`, "content-type": type, "user-agent": "lab" };
  return call(`${process.env.LAB_KUBE_SERVER}${path}`, method, headers, body);
}

export function vault(method: string, path: string, body?: unknown) {
  return call(`${process.env.VAULT_ADDR}/v1/${path}`, method, { "x-vault-token": process.env.VAULT_TOKEN ?? "" }, body);
}

export const putKv = (key: string, data: unknown) => vault("POST", `secret/data/${key}`, { data });

export function kubeconfigOf(user: object, server = process.env.LAB_KUBE_SERVER) {
  return JSON.stringify({
    apiVersion: "v1",
    kind: "Config",
    "current-context": "lab",
    clusters: [{ name: "lab", cluster: { server, "certificate-authority-data": btoa(labFile("ca.crt")) } }],
    users: [{ name: "lab", user }],
    contexts: [{ name: "lab", context: { cluster: "lab", user: "lab" } }],
  });
}
