// What the operator engine needs of the lab: ESO's CRDs and controller, a scheduler, and nodes.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { kube } from "./clients.js";
import { type Lab, startLab } from "./lab.js";
import { freePorts, mustRun } from "./processes.js";
import { startServer } from "./proxy.js";
import { ESO_RELEASE, installController, installCsiCrds } from "./tools.js";

export function crdFiles() {
  const { crds } = installController();
  return readdirSync(crds)
    .filter((name) => name.includes("external-secrets.io_"))
    .map((name) => join(crds, name));
}

export async function applyCrds(files = crdFiles()) {
  await mustRun("kubectl", ["apply", "--server-side", ...files.map((file) => `--filename=${file}`)]);
  await mustRun("kubectl", ["wait", "--for=condition=Established", "crd", "--all"]);
}

/** One worker: ESO's fake and IBM providers share state between workers, and the former crashes on it. */
const FAST = ["--client-qps=1000", "--client-burst=1000"];

const OF_RELEASE = ESO_RELEASE === "0.16.2" ? [] : ["--live-addr=127.0.0.1:0", "--unsafe-allow-generic-targets"];

export const startController = (lab: Lab, flags = FAST) =>
  lab.start(installController().program, "--metrics-addr=127.0.0.1:0", ...OF_RELEASE, ...flags);

/** Today's Pulumi, and a running ESO controller with its CRDs and those of the CSI driver. */
export async function startOperatorLab() {
  const crds = [...crdFiles(), installCsiCrds()];
  const lab = await startLab("current");
  await applyCrds(crds);
  // The controller reads these once, so the stand-ins for AWS, Doppler and Azure's managed identity must come to these ports.
  const [aws, azure, doppler] = (await freePorts(3)).map((port) => `http://127.0.0.1:${port}`);
  Object.assign(process.env, { LAB_AZURE_IDENTITY: azure, DOPPLER_BASE_URL: doppler });
  Object.assign(process.env, {
    AWS_SECRETSMANAGER_ENDPOINT: aws,
    AWS_SSM_ENDPOINT: aws,
    AWS_STS_ENDPOINT: aws,
    AWS_ECR_ENDPOINT: aws,
    // The STS generator of 2.9.0 knows only the SDK's own variable.
    AWS_ENDPOINT_URL_STS: aws,
  });
  process.env.LAB_CONTROLLER_PID = String(startController(lab).pid);
  return lab;
}

/** Runs `work` while the shared controller stands still. Test files run side by side, so they take turns by a port. */
export async function withoutController<T>(work: () => Promise<T>) {
  const [controller, turn] = [
    Number(process.env.LAB_CONTROLLER_PID),
    await startServer(() => ({ status: 404 }), { port: 18199 }),
  ];
  process.kill(controller, "SIGSTOP");
  return work().finally(() => {
    process.kill(controller, "SIGCONT");
    turn.close();
  });
}

const NODES = [
  { name: "plain", labels: { pool: "plain" }, taints: [] },
  { name: "edge-open", labels: { pool: "other" }, taints: [] },
  { name: "edge", labels: { pool: "edge" }, taints: [{ key: "dedicated", value: "edge", effect: "NoExecute" }] },
];

/**
 * A real scheduler, and nodes with no kubelet: the lab marks scheduled pods Ready, ends deleted ones, and tells
 * `onPods` which ones would be running.
 */
export async function startNodes(
  lab: Lab,
  onPods: (pods: { metadata: { labels: Record<string, string> } }[]) => unknown,
) {
  lab.start("kube-scheduler", `--kubeconfig=${process.env.KUBECONFIG}`, "--secure-port=0", "--leader-elect=false");
  const room = { cpu: "64", memory: "256Gi", pods: "200" };
  for (const { name, labels, taints } of NODES) {
    const status = { capacity: room, allocatable: room, conditions: [{ type: "Ready", status: "True" }] };
    await kube("POST", "/api/v1/nodes", {
      metadata: { name, labels: { ...labels, "kubernetes.io/hostname": name } },
      status,
    });
    // The API server taints a new node as not ready.
    await kube("PATCH", `/api/v1/nodes/${name}`, { spec: { taints } });
  }
  let isRunning = true;
  const tend = async () => {
    const scheduled = (await kube("GET", "/api/v1/pods")).items.filter(({ spec }) => spec.nodeName);
    for (const { metadata, status } of scheduled) {
      const path = `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
      const conditions = ["PodScheduled", "Initialized", "ContainersReady", "Ready"].map((type) => ({
        type,
        status: "True",
      }));
      if (metadata.deletionTimestamp) await kube("DELETE", `${path}?gracePeriodSeconds=0`);
      else if (status.phase !== "Running")
        await kube("PATCH", `${path}/status`, { status: { phase: "Running", conditions } });
    }
    await onPods(scheduled);
  };
  const loop = (async () => {
    for (; isRunning; await sleep(300))
      await tend().catch((error) => (error.status === 404 ? undefined : Promise.reject(error)));
  })();
  return () => {
    isRunning = false;
    return loop;
  };
}
