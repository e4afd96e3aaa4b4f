// A lab that starts without ESO. The real controller runs while the chart's controller pod exists.
import { cpSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { kube } from "./clients.js";
import { startLab } from "./lab.js";
import { applyCrds, crdFiles, startController, startNodes } from "./operator.js";

const IN_CHART = /_(externalsecrets|secretstores|clustersecretstores)\.yaml$/;
export const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/** `charts` is a folder with the stand-ins for the charts of ESO and Reloader. */
export async function startBareLab() {
  const lab = await startLab("current");
  await applyCrds(crdFiles().filter((file) => !IN_CHART.test(file)));
  const charts = join(lab.folder, "charts");
  const files = join(charts, "external-secrets", "files");
  const inChart = crdFiles().filter((file) => IN_CHART.test(file));
  cpSync(join(__dirname, "charts"), charts, { recursive: true });
  mkdirSync(files);
  for (const file of inChart) cpSync(file, join(files, basename(file)));

  let controller: ReturnType<typeof startController> | undefined;
  const stopNodes = await startNodes(lab, async (pods) => {
    const isWanted = pods.some(({ metadata }) => metadata.labels.app.endsWith("-external-secrets"));
    if (isWanted && (await kube("GET", CRDS)).items.length === crdFiles().length) controller ??= startController(lab);
    if (!isWanted) controller = void (await controller?.stop());
  });
  return { charts, inChart, stop: () => stopNodes().then(lab.stop) };
}

/** Other tests leave workloads in namespaces of their own. */
export const operatorPods = async () =>
  (await kube("GET", "/api/v1/pods")).items.filter(({ metadata }) => !metadata.namespace.startsWith("ns-"));

export const placesOfPods = async () =>
  (await operatorPods()).map(({ metadata, spec }) => `${metadata.labels.app} on ${spec.nodeName}`).sort();
