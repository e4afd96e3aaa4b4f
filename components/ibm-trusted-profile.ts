import * as pulumi from "@pulumi/pulumi";
import { PUBLIC_IAM } from "../core/backends/ibm/addresses.js";
import {
  profileLogin,
  profileSettings,
  toWantedProfile,
  type WantedProfile,
} from "../core/backends/ibm/profile-schema.js";
import { jsonOf } from "../core/net/http.js";
import type { IbmProfileLogin, IbmProfileSettings } from "../runtime/args/others.js";
import { type ServiceAccountRef, storedCredential, trusted } from "../runtime/declarations/identity.js";
import { after } from "../runtime/inputs/outputs.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";
import { parseArgs } from "../runtime/inputs/unwrap.js";
import type { Outputs } from "../runtime/run/ask-pulumi.js";
import { Dynamic, dynamicType } from "../runtime/run/dynamic-resource.js";
import { stackName } from "../runtime/run/run.js";
import { previousSelf } from "../runtime/state/renames.js";

/** What a store takes as its `auth`. */
export interface IbmTrustedProfileAuth {
  /** The login with the profile. */
  trustedProfile: {
    /** The profile's name. */
    name: string;
    /** The service account that may log in. */
    serviceAccountRef: ServiceAccountRef;
  };
}

export interface IbmTrustedProfileArgs extends IbmProfileSettings, IbmProfileLogin {}

/** Lets one service account of one cluster read IBM Cloud Secrets Manager with no key. */
export class IbmTrustedProfile extends pulumi.ComponentResource {
  /** The id of the trusted profile. */
  readonly profileId: pulumi.Output<string>;
  /** For an `ibm` store. Resolves once the login works. */
  readonly auth: pulumi.Output<IbmTrustedProfileAuth>;

  constructor(name: string, { apiKey, ...args }: IbmTrustedProfileArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:IbmTrustedProfile", name, {}, opts);
    const label = beginComponent(this, "IbmTrustedProfile", name, args, opts);
    const [own, key] = [
      parseArgs(this, label, profileSettings, args),
      parseArgs(this, label, profileLogin, { apiKey }),
    ];

    const wanted = own.get((given) => toWantedProfile(given, name));
    const inputs = {
      label,
      stack: `stack ${stackName()}`,
      wanted: pulumi.jsonStringify(wanted),
      iamEndpoint: own.get((given) => given.iamEndpoint ?? PUBLIC_IAM),
      apiKey: pulumi.secret(key.get((given) => storedCredential(given.apiKey))),
    };
    const checked = key.checked.then(() => own.checked);
    const [type, child] = ["TrustedProfile", `${name}-profile`];
    // An account holds one profile of each name, so a renamed component carries on with the one that it had.
    const isSame = own.resolved.then(({ value, isKnown }) =>
      value && isKnown
        ? (outputs: Outputs) => jsonOf<WantedProfile>(String(outputs.wanted))?.name === (value.name ?? name)
        : undefined,
    );
    const alias = previousSelf({ parent: this, type: dynamicType(type), name: child, isSame });
    const profile = new Dynamic(
      {
        type,
        provider: "trustedProfile",
        name: child,
        inputs,
        declares: (id) => (id ? [{ kind: "TrustedProfile", instance: id }] : undefined),
      },
      { parent: this, dependsOn: checked, aliases: [alias] },
    );

    this.profileId = profile.id;
    this.auth = after(
      [profile],
      wanted.apply((one) => ({
        trustedProfile: {
          name: one.name,
          serviceAccountRef: trusted({ name: one.serviceAccount, namespace: one.namespace }),
        },
      })),
    );
    this.registerOutputs({});
  }
}
