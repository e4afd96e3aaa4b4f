import * as pulumi from "@pulumi/pulumi";
import { gcpIdentitySettings } from "../core/backends/gcp/identity-schema.js";
import { checkId } from "../core/backends/gcp/push.js";
import { within } from "../core/schema/errors.js";
import type { GcpIdentitySettings } from "../runtime/args/others.js";
import {
  type AccountArgs,
  addServiceAccount,
  peer,
  plainNames,
  type ServiceAccountRef,
  trusted,
} from "../runtime/declarations/identity.js";
import { reportAs } from "../runtime/inputs/messages.js";
import { after } from "../runtime/inputs/outputs.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";
import { parseArgs } from "../runtime/inputs/unwrap.js";

/** What a store takes as its `auth`. */
export interface GcpIdentityAuth {
  /** The login with Workload Identity. */
  workloadIdentity: {
    /** The service account that may log in. */
    serviceAccountRef: ServiceAccountRef;
    /** The cluster's name. */
    clusterName: string;
    /** Its region or zone. */
    clusterLocation: string;
    /** Its project. */
    clusterProjectID: string;
  };
}

export interface GcpIdentityArgs extends AccountArgs, GcpIdentitySettings {
  /** The ids of the secrets that may be read. Each must exist, and is one IAM binding. */
  secrets: string[];
}

/** Lets one service account of a GKE cluster read the named secrets with no key. Needs `@pulumi/gcp`. */
export class GcpIdentity extends pulumi.ComponentResource {
  /** The IAM principal of the service account, for further grants. */
  readonly member: pulumi.Output<string>;
  /** For a `gcpsm` store. */
  readonly auth: pulumi.Output<GcpIdentityAuth>;

  constructor(name: string, { engine, secrets, ...args }: GcpIdentityArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:GcpIdentity", name, {}, opts);
    const label = beginComponent(this, "GcpIdentity", name, args, opts);
    const { SecretIamMember } = peer(
      this,
      label,
      "@pulumi/gcp",
      () => require("@pulumi/gcp/secretmanager") as typeof import("@pulumi/gcp/secretmanager/index.js"),
    );
    reportAs(this, label, () => within({ field: "secrets" }, () => plainNames(secrets).forEach(checkId)));
    const own = parseArgs(this, label, gcpIdentitySettings, args);

    this.member = own.get(
      ({ projectID, clusterProjectID = projectID, namespace, serviceAccount }) =>
        `serviceAccount:${clusterProjectID}.svc.id.goog[${namespace}/${serviceAccount}]`,
    );
    const grant = { project: args.projectID, role: "roles/secretmanager.secretAccessor", member: this.member };
    const grants = [...new Set(secrets)].map(
      (secretId) => new SecretIamMember(`${name}-${secretId}`, { ...grant, secretId }, { parent: this }),
    );

    const account = own.get(({ namespace, serviceAccount }) => trusted({ name: serviceAccount, namespace }));
    const cluster = own.get(({ projectID, clusterProjectID = projectID, clusterName, clusterLocation }) => ({
      clusterName,
      clusterLocation,
      clusterProjectID,
    }));
    this.auth = after(
      [...grants, ...addServiceAccount(this, name, engine, account, pulumi.output<Record<string, string>>({}))],
      pulumi
        .all([account, cluster])
        .apply(([serviceAccountRef, place]) => ({ workloadIdentity: { serviceAccountRef, ...place } })),
    );
    this.registerOutputs({});
  }
}
