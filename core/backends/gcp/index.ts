import * as z from "zod";
import { invalid, operatorOnly, quote } from "../../schema/errors.js";
import { credential, serviceAccountRef } from "../../schema/references.js";
import { atMostOne, because, defined, httpUrl, text } from "../../schema/shapes.js";
import type { Backend } from "../backend.js";

const name = z
  .string()
  .regex(/^[a-z\d][a-z\d.:-]*$/, because("it is not a name in Google Cloud", "Use lower-case letters, digits and '-'"));

const auth = z
  .strictObject({
    /** A service account's JSON key: the text, or the key of a Secret that holds it. */
    key: credential.optional(),
    secretRef: z.strictObject({ secretAccessKeySecretRef: credential }).optional(),
    /** The account's `iam.gke.io/gcp-service-account` annotation may name a Google account to act as. */
    workloadIdentity: z
      .strictObject({
        serviceAccountRef,
        /** The direct engine needs this and `clusterName`, as it may run outside the cluster. */
        clusterLocation: name.optional(),
        clusterName: name.optional(),
        /** @default on the direct engine, `projectID` */
        clusterProjectID: name.optional(),
      })
      .optional(),
    /** Operator engine only. */
    workloadIdentityFederation: z.looseObject({}).optional(),
  })
  .check(atMostOne("key", "secretRef", "workloadIdentity", "workloadIdentityFederation"))
  .transform(({ key, secretRef, ...rest }) =>
    defined({ ...rest, secretRef: key ? { secretAccessKeySecretRef: key } : secretRef }),
  );

const schema = z.strictObject({
  /** The direct engine needs it. */
  projectID: name.optional(),
  /** For regional secrets. */
  location: name.optional(),
  /** @default the application default credentials of whatever runs the engine */
  auth: auth.optional(),
  /** "LatestOrFetch" is for the operator engine only. */
  secretVersionSelectionPolicy: text.optional(),
  /** Direct engine only: addresses in place of Google's, as for Private Service Connect. */
  endpoints: z.strictObject({ secretManager: httpUrl, sts: httpUrl, iamCredentials: httpUrl }).partial().optional(),
});

export type GcpConfig = z.output<typeof schema>;

export const gcpsm = {
  schema,
  // A project allows 90,000 reads a minute.
  paceOf: () => ({ requestsPerSecond: 1000, maxRetries: 6 }),
  isAmbient: ({ auth }) => !auth?.secretRef && !auth?.workloadIdentity,
  checkRef({ key, version }) {
    if (!/^[\w-]{1,255}$/.test(key))
      throw invalid(`${quote(key)} is not a secret's id`, "Use letters, digits, '-' and '_'");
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
  connect: async (config, context) => (await import("./reader.js")).gcpReader(config, context),
} satisfies Backend<GcpConfig>;
