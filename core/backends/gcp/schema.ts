import * as z from "zod";
import { credential, serviceAccountRef } from "../../schema/references.js";
import { atMostOne, because, defined, httpUrl, onFirstUse, text } from "../../schema/shapes.js";

const name = z
  .string()
  .regex(/^[a-z\d][a-z\d.:-]*$/, because("it is not a name in Google Cloud", "Use lower-case letters, digits and '-'"));

export const auth = onFirstUse(() =>
  z
    .strictObject({
      key: credential
        .optional()
        .meta({ description: "A service account's JSON key: the text, or the key of a Secret that holds it." }),
      secretRef: z
        .strictObject({ secretAccessKeySecretRef: credential.meta({ description: "A service account's JSON key." }) })
        .optional()
        .meta({ description: "ESO's full form of `key`." }),
      workloadIdentity: z
        .strictObject({
          serviceAccountRef: serviceAccountRef.meta({ description: "The Kubernetes service account that logs in." }),
          clusterLocation: name.optional().meta({
            description:
              "The GKE cluster's region or zone. The direct engine needs this and `clusterName`, as it may run outside the cluster.",
          }),
          clusterName: name.optional().meta({ description: "The GKE cluster's name." }),
          clusterProjectID: name
            .optional()
            .meta({ description: "The project of the GKE cluster.", default: "on the direct engine, `projectID`" }),
        })
        .optional()
        .meta({
          description:
            "Logs in with no key. The account's `iam.gke.io/gcp-service-account` annotation may name a Google account to act as.",
        }),
      workloadIdentityFederation: z.looseObject({}).optional().meta({
        description: "Logs in through a workload identity pool, under ESO's own fields. Operator engine only.",
      }),
    })
    .meta({ title: "GcpAuth" })
    .check(atMostOne("key", "secretRef", "workloadIdentity", "workloadIdentityFederation"))
    .transform(({ key, secretRef, ...rest }) =>
      defined({ ...rest, secretRef: key ? { secretAccessKeySecretRef: key } : secretRef }),
    ),
);

export const schema = onFirstUse(() =>
  z
    .strictObject({
      projectID: name
        .optional()
        .meta({ description: "The project that holds the secrets. The direct engine needs it." }),
      location: name.optional().meta({ description: "The region, for regional secrets." }),
      auth: auth.optional().meta({
        description: "How to log in.",
        default: "the application default credentials of whatever runs the engine",
      }),
      secretVersionSelectionPolicy: text.optional().meta({
        description: 'What to do when the latest version is disabled. "LatestOrFetch" is for the operator engine only.',
      }),
      endpoints: z
        .strictObject({
          secretManager: httpUrl.meta({ description: "The address of Secret Manager." }),
          sts: httpUrl.meta({ description: "The address of the Security Token Service." }),
          iamCredentials: httpUrl.meta({ description: "The address of the IAM Credentials API." }),
        })
        .partial()
        .optional()
        .meta({ description: "Direct engine only: addresses in place of Google's, as for Private Service Connect." }),
    })
    .meta({ title: "GcpProvider", description: "Google Cloud Secret Manager." }),
);

export type GcpConfig = z.output<typeof schema>;
