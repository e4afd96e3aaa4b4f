// What `IbmTrustedProfile` takes.

import * as z from "zod";
import { accountFields } from "../../schema/account.js";
import { UUID } from "../../schema/ibm.js";
import { because, httpUrl, onFirstUse, text } from "../../schema/shapes.js";
import { PUBLIC_IAM } from "./addresses.js";
import { instanceId } from "./schema.js";

const groupId = z
  .string()
  .refine(
    (id) => id === "default" || UUID.test(id),
    because("it is not a secret group's id", 'Give its GUID, or "default"'),
  );

export const profileSettings = onFirstUse(() =>
  z.strictObject({
    name: text.optional().meta({ description: "The profile's name in the account.", default: "the resource's name" }),
    clusterCrn: z
      .string()
      .regex(
        /^crn:v1:[^:]*:[^:]*:containers-kubernetes:/,
        because("it is not a cluster's CRN", "Take it from `ibmcloud ks cluster get`"),
      )
      .meta({ description: "The CRN of the cluster whose service account may log in." }),
    clusterType: z.enum(["kubernetes", "openshift"]).optional().meta({
      description:
        "The kind of cluster, which decides the type of the claim rule. IBM's Terraform module assumes OpenShift.",
      default: '"kubernetes"',
    }),
    ...accountFields,
    instanceId: instanceId.meta({ description: "The Secrets Manager instance." }),
    secretGroups: z
      .array(groupId)
      .min(1)
      .optional()
      .meta({ description: "The ids of the groups that may be read.", default: "the whole instance" }),
    iamEndpoint: httpUrl
      .optional()
      .meta({ description: "The address of IBM Cloud IAM.", default: '"https://iam.cloud.ibm.com"' }),
  }),
);

/** Apart from the rest, which would otherwise become secret with it. */
export const profileLogin = z.strictObject({
  apiKey: text.optional().meta({
    description: "Manages the profile, and is kept in state as a Pulumi secret.",
    default: "$IBMCLOUD_API_KEY or $IC_API_KEY",
    isSecret: true,
  }),
});

export interface WantedProfile {
  name: string;
  cluster: { crn: string; type: "IKS_SA" | "ROKS_SA" };
  namespace: string;
  serviceAccount: string;
  instanceId: string;
  /** Undefined grants the whole instance. */
  secretGroups?: string[];
  iamEndpoint: string;
}

export const toWantedProfile = (given: z.output<typeof profileSettings>, defaultName: string): WantedProfile => ({
  name: given.name ?? defaultName,
  cluster: { crn: given.clusterCrn, type: given.clusterType === "openshift" ? "ROKS_SA" : "IKS_SA" },
  namespace: given.namespace,
  serviceAccount: given.serviceAccount,
  instanceId: given.instanceId,
  secretGroups: given.secretGroups && [...new Set(given.secretGroups)].sort(),
  iamEndpoint: given.iamEndpoint ?? PUBLIC_IAM,
});
