// A real scheduler, and nodes whose kubelet is this file. It runs a pod whose image it knows, and calls any other Ready.
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { kube } from "../clients.js";
import type { Lab } from "../lab.js";
import { mustRun } from "../processes.js";
import { type Image, imagesIn, LAB_IMAGE } from "./images.js";
import { Container } from "./pod.js";
import { join as joinSockets, relay } from "./relay.cjs";

const NODES = [
  { name: "plain", labels: { pool: "plain" }, taints: [] },
  { name: "edge-open", labels: { pool: "other" }, taints: [] },
  { name: "edge", labels: { pool: "edge" }, taints: [{ key: "dedicated", value: "edge", effect: "NoExecute" }] },
];
const RESTART_MS = 2000;

interface Tended {
  /** Nothing has this address. The API server asks the lab for a tunnel to it. */
  ip: string;
  container?: Container;
  restarts: number;
  killAt?: number;
  reported?: string;
}

async function addNodes() {
  const room = { cpu: "64", memory: "256Gi", pods: "200" };
  for (const { name, labels, taints } of NODES) {
    const status = { capacity: room, allocatable: room, conditions: [{ type: "Ready", status: "True" }] };
    await kube("POST", "/api/v1/nodes", {
      metadata: { name, labels: { ...labels, "kubernetes.io/hostname": name, "kubernetes.io/os": "linux" } },
      status,
    });
    // The API server taints a new node as not ready.
    await kube("PATCH", `/api/v1/nodes/${name}`, { spec: { taints } });
  }
}

function statusOf({ spec, status }, { ip, restarts }: Tended, phase: string, ready: boolean, state: object) {
  const condition = (type: string, holds: boolean) => ({ type, status: holds ? "True" : "False" });
  const states = { running: null, waiting: null, terminated: null, ...state };
  return {
    phase,
    podIP: ip,
    podIPs: [{ ip }],
    startTime: status.startTime ?? new Date().toISOString().replace(/\.\d+/, ""),
    conditions: [
      ...["PodScheduled", "Initialized"].map((type) => condition(type, true)),
      ...["ContainersReady", "Ready"].map((type) => condition(type, ready)),
    ],
    containerStatuses: spec.containers.map(({ name, image }) => ({
      ...{ name, image, imageID: "", ready, restartCount: restarts },
      state: states,
    })),
  };
}

async function startNodes(lab: Lab) {
  await mustRun("unshare", ["--map-root-user", "--mount", "true"]).catch(() => {
    throw new Error("The lab's pods need util-linux's unshare, and user namespaces. See docs/internals/testing.md.");
  });
  lab.start("kube-scheduler", `--kubeconfig=${process.env.KUBECONFIG}`, "--secure-port=0", "--leader-elect=false");
  await addNodes();
  process.env.LAB_IMAGE = LAB_IMAGE;
  const [imageOf, all] = [imagesIn(join(lab.folder, "images")), new Map<string, Tended>()];

  const tunnels = createServer().on("connect", ({ url }, socket) => {
    const [ip, port] = url.split(":");
    const container = [...all.values()].find((one) => one.ip === ip)?.container;
    if (!container) return void socket.on("error", () => undefined).end("HTTP/1.1 502 No such pod\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    joinSockets(socket, container.socketOf(Number(port)));
  });
  const [servers, outside] = [[tunnels.listen(lab.tunnels)], new Map<number, string>()];
  /** Lets the pods that start from now on reach a server of the lab. */
  function expose(url: string) {
    const port = Number(new URL(url).port);
    outside.set(port, join(lab.folder, `${port}.sock`));
    servers.push(relay(outside.get(port), port));
  }
  for (const name of ["LAB_KUBE_SERVER", "VAULT_ADDR", "LAB_VAULT_TLS_ADDR"]) expose(process.env[name]);

  async function run(pod, tended: Tended, image: Image): Promise<[phase: string, isReady: boolean, state: object]> {
    const { exit } = tended.container ?? {};
    const { restartPolicy } = pod.spec;
    const restarts =
      !tended.killAt && (restartPolicy === "Always" || (restartPolicy === "OnFailure" && exit?.exitCode));
    if (exit && !restarts) return [exit.exitCode === 0 ? "Succeeded" : "Failed", false, { terminated: exit }];
    if (exit && Date.now() < Date.parse(exit.finishedAt) + RESTART_MS)
      return ["Running", false, { waiting: { reason: "CrashLoopBackOff" } }];
    if (!tended.container && tended.killAt) return ["Failed", false, { terminated: { exitCode: 137 } }];
    if (exit || !tended.container) {
      const container = new Container(pod, join(lab.folder, "pods", tended.ip));
      const fault = await container.start(image, outside).catch((error) => error);
      if (fault)
        return ["Pending", false, { waiting: { reason: "CreateContainerConfigError", message: fault.message } }];
      [tended.container, tended.restarts] = [container, tended.restarts + (exit ? 1 : 0)];
    }
    const isReady = await tended.container.isReady();
    if (!isReady) await tended.container.writeVolumes().catch(() => undefined);
    return ["Running", isReady, { running: { startedAt: tended.container.startedAt } }];
  }

  async function tend(pod) {
    const { uid, namespace, name, deletionTimestamp, deletionGracePeriodSeconds } = pod.metadata;
    if (!all.has(uid)) all.set(uid, { ip: `10.244.${(all.size + 1) >> 8}.${(all.size + 1) & 255}`, restarts: 0 });
    const [tended, path] = [all.get(uid), `/api/v1/namespaces/${namespace}/pods/${name}`];
    if (deletionTimestamp && !tended.killAt) {
      tended.killAt = Date.now() + deletionGracePeriodSeconds * 1000;
      tended.container?.terminate();
    }
    if (Date.now() > tended.killAt) await tended.container?.kill();
    const image = await imageOf(pod.spec.containers[0].image);
    const idle = deletionTimestamp
      ? ["Failed", false, { terminated: { exitCode: 143 } }]
      : ["Running", true, { running: {} }];
    const now = (image ? await run(pod, tended, image) : idle) as Awaited<ReturnType<typeof run>>;
    if (tended.reported !== JSON.stringify(now))
      await kube("PATCH", `${path}/status`, { status: statusOf(pod, tended, ...now) });
    tended.reported = JSON.stringify(now);
    if (deletionTimestamp && now[0] !== "Running") await kube("DELETE", `${path}?gracePeriodSeconds=0`);
  }

  let isRunning = true;
  const loop = (async () => {
    for (; isRunning; await sleep(300)) {
      const pods = (await kube("GET", "/api/v1/pods?fieldSelector=spec.nodeName!=")).items;
      for (const pod of pods) await tend(pod).catch((error) => error.status === 404 || console.error("lab:", error));
      for (const [uid, { container }] of all)
        if (!pods.some(({ metadata }) => metadata.uid === uid)) await container?.kill();
    }
  })();
  async function stop() {
    isRunning = false;
    await loop;
    await Promise.all([...all.values()].map(({ container }) => container?.kill()));
    for (const server of servers) server.close();
  }
  return { expose, stop };
}

/** Gives the lab with nodes, which end with it. */
export async function withNodes(lab: Lab) {
  const { expose, stop } = await startNodes(lab);
  return { ...lab, expose, stop: () => stop().finally(lab.stop) };
}
