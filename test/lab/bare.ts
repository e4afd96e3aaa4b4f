// A lab that starts without ESO, and runs the pods of its chart.
import { cpSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { kube } from "./clients.js";
import { startLab } from "./lab.js";
import { applyCrds, crdFiles } from "./operator.js";
import { withNodes } from "./pods/nodes.js";

const IN_STAND_IN = /_(externalsecrets|secretstores|clustersecretstores)\.yaml$/;
export const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/** `charts` is a folder with the charts of ESO and Reloader. ESO's is `real` where that is given, and else a stand-in. */
export async function startBareLab(real?: string) {
  const lab = await startLab("current");
  const charts = join(lab.folder, "charts");
  const eso = join(charts, "external-secrets");
  // The stand-in installs faster with few CRDs.
  const inChart = crdFiles().filter((file) => real || IN_STAND_IN.test(file));
  cpSync(join(__dirname, "charts", "reloader"), join(charts, "reloader"), { recursive: true });
  cpSync(real ?? join(__dirname, "charts", "external-secrets"), eso, { recursive: true });
  if (!real) {
    await applyCrds(crdFiles().filter((file) => !inChart.includes(file)));
    mkdirSync(join(eso, "files"));
    for (const file of inChart) cpSync(file, join(eso, "files", basename(file)));
  }
  return { ...(await withNodes(lab)), charts, inChart };
}

/** Other tests leave workloads in namespaces of their own. */
export const operatorPods = async () =>
  (await kube("GET", "/api/v1/pods")).items.filter(
    ({ metadata }) => !metadata.namespace.startsWith("ns-") && !metadata.deletionTimestamp,
  );

/** Each pod's Deployment, and its node. */
export const placesOfPods = async () =>
  (await operatorPods())
    .map(({ metadata, spec }) => `${metadata.generateName.replace(/-\w+-$/, "")} on ${spec.nodeName}`)
    .sort();
