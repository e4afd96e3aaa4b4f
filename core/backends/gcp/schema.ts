import * as z from "zod";
import { credential, serviceAccountRef } from "../../schema/references.js";
import { atMostOne, because, defined, httpUrl, text } from "../../schema/shapes.js";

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

export const schema = z.strictObject({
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
