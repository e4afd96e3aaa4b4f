// What the operator engine needs of the lab: ESO's CRDs and controller.
import { readdirSync } from "node:fs";
import { join } from "node:path";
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
