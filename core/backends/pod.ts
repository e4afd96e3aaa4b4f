import { readFile } from "node:fs/promises";
import { POD_TOKEN_FILE } from "../kube/kubeconfig.js";
import { invalid } from "../schema/errors.js";

/** The token of the pod that runs the engine. */
export function podToken(fix: string): Promise<string> {
  return readFile(POD_TOKEN_FILE, "utf8").catch(() => {
    throw invalid("the login names no service account, and this is not a pod", fix);
  });
}
