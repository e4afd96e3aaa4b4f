// A schedule's job, run by hand under its own service account.
import { join } from "node:path";
import { runSchedule } from "../../core/engine/scheduled-run.js";
import { KubeApi } from "../../core/kube/api.js";
import { loadAccess } from "../../core/kube/kubeconfig.js";
import { newWorld } from "../hosts/support.js";
import { kube, kubeconfigOf } from "../lab/clients.js";
import { LAB_IMAGE } from "../lab/pods/images.js";
import { mustRun } from "../lab/processes.js";
import { esoSync } from "../support/cli.js";
import { newNamespace } from "../support/cluster.js";

export const cronJobsPath = (namespace: string) => join("/apis/batch/v1/namespaces", namespace, "cronjobs");

/** A world, and a namespace for its job that admits only restricted pods. The job never runs by itself in a test's time. */
export async function newScheduled(every = "24h") {
  const [ns, namespace] = [
    await newWorld(),
    await newNamespace({ "pod-security.kubernetes.io/enforce": "restricted" }),
  ];
  const nameOfJob = async () => (await kube("GET", cronJobsPath(namespace))).items[0]?.metadata.name;
  async function logIn() {
    const name = await nameOfJob();
    const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`;
    return { name, token: (await kube("POST", path, { spec: {} })).status.token as string };
  }
  /** Gives the run, which has yet to start. `server` may be a proxy. */
  async function jobAt(server?: string) {
    const { name, token } = await logIn();
    const api = new KubeApi(loadAccess({ kubeconfig: kubeconfigOf({ token }, server) }));
    return async () => {
      const { steps } = await runSchedule(api, { name, namespace });
      return steps.map(({ fault, change }) => fault?.message ?? change);
    };
  }
  const tick = async (server?: string) => (await jobAt(server))();
  return { ns, namespace, schedule: { every, image: LAB_IMAGE, namespace }, nameOfJob, logIn, jobAt, tick };
}

/** The objects of schedules and of records in these namespaces. */
export async function tracesIn(...namespaces: string[]) {
  const kinds = "configmaps,secrets,roles,rolebindings,serviceaccounts,cronjobs";
  const lists = namespaces.map((one) => mustRun("kubectl", ["get", kinds, "-n", one, "-o", "name"]));
  return (await Promise.all(lists)).flatMap(({ stdout }) =>
    stdout.split("\n").filter((name) => name.includes("/eso-sync-")),
  );
}

export async function statusIn(ns: string) {
  const { code, output } = await esoSync(["status", "-n", ns]);
  return { code, output };
}
