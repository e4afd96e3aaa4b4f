import { invalid, operatorOnly, quote } from "../../schema/errors.js";
import type { Backend } from "../backend.js";
import { checkId, PUSH_RULES } from "./push.js";
import { type GcpConfig, schema } from "./schema.js";

export const gcpsm = {
  schema,
  // A project allows 90,000 reads of a value a minute.
  paceOf: () => ({ requestsPerSecond: 1000, maxRetries: 6 }),
  isAmbient: ({ auth }) => !auth?.secretRef && !auth?.workloadIdentity,
  placeOf: ({ projectID, location }) => `projectID (${projectID}) and location (${location ?? "global"})`,
  checkRef({ key, version }) {
    checkId(key);
    if (!/^[\w-]*$/.test(version ?? ""))
      throw invalid(`${quote(version ?? "")} is not a version`, 'Give its number, an alias or "latest"');
  },
  checkDirect({ projectID, auth, secretVersionSelectionPolicy = "LatestOrFail" }) {
    if (auth?.workloadIdentityFederation) throw operatorOnly("provider.gcpsm.auth.workloadIdentityFederation");
    if (secretVersionSelectionPolicy !== "LatestOrFail")
      throw operatorOnly("provider.gcpsm.secretVersionSelectionPolicy");
    const { clusterLocation, clusterName } = auth?.workloadIdentity ?? {};
    if (!projectID) throw invalid("it is required on the direct engine", "Set it", "provider.gcpsm.projectID");
    if (auth?.workloadIdentity && !(clusterLocation && clusterName)) {
      throw invalid(
        "the direct engine must be told the cluster",
        "Set clusterLocation and clusterName",
        "provider.gcpsm.auth.workloadIdentity",
      );
    }
  },
  checkOperator({ endpoints }) {
    if (endpoints)
      throw invalid("ESO cannot honour this field", "Remove it, or use the direct engine", "provider.gcpsm.endpoints");
    return [];
  },
  pushRules: ({ projectID, location }) => ({
    ...PUSH_RULES,
    addressOf: (key) => [projectID, location, key].join(" "),
    pathOf: (key) => [location, key].join(" "),
  }),
  connect: async (config, context) => (await import("./reader.js")).gcpReader(config, context),
} satisfies Backend<GcpConfig>;
