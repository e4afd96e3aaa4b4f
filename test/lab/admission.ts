import { kube, labFile } from "./clients.js";
import { startServer } from "./proxy.js";

/** A mutating webhook on loopback for the Secrets of one namespace. `decide` gives the fields of its response. */
export async function startAdmission(namespace: string, decide: (request: { operation: string; object }) => object) {
  const server = await startServer(
    ({ body }) => {
      const { request, ...review } = JSON.parse(body);
      const response = { uid: request.uid, allowed: true, ...decide(request) };
      return {
        status: 200,
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ ...review, response }),
      };
    },
    { certificate: "tls" },
  );
  const webhook = {
    name: "lab.example.com",
    admissionReviewVersions: ["v1"],
    sideEffects: "None",
    clientConfig: { url: server.url, caBundle: btoa(labFile("ca.crt")) },
    namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
    rules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE", "UPDATE"], resources: ["secrets"] }],
  };
  await kube("POST", "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations", {
    metadata: { name: namespace },
    webhooks: [webhook],
  });
  // The API server takes the webhook up a moment later.
  while (server.requests.length === 0)
    await kube("POST", `/api/v1/namespaces/${namespace}/secrets?dryRun=All`, { metadata: { name: "probe" } }).catch(
      () => undefined,
    );
  return server;
}
