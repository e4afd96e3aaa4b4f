import { startLab } from "./lab.js";
import { addKubernetesProvider, applyCrds, crdFiles, startController } from "./operator.js";
import { freePorts } from "./processes.js";
import { installController, installCsiCrds } from "./tools.js";

export default async function setup() {
  installController();
  const csi = installCsiCrds();
  addKubernetesProvider();
  const lab = await startLab();
  await applyCrds([...crdFiles(), csi]);
  // The controller reads these once, so the AWS stand-in must come to this port.
  const aws = `http://127.0.0.1:${(await freePorts(1))[0]}`;
  Object.assign(process.env, { AWS_SECRETSMANAGER_ENDPOINT: aws, AWS_SSM_ENDPOINT: aws, AWS_STS_ENDPOINT: aws });
  process.env.LAB_CONTROLLER_PID = String(startController(lab).pid);
  return lab.stop;
}
