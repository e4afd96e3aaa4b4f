// A trusted profile in IBM Cloud IAM: the profile, its claim rule and its policies. Every step is worked out from what
// IAM holds now, so a step whose answer was lost is neither repeated nor forgotten.

import { isDeepStrictEqual } from "node:util";
import IamIdentity from "@ibm-cloud/platform-services/iam-identity/v1.js";
import IamPolicies from "@ibm-cloud/platform-services/iam-policy-management/v1.js";
import { BearerTokenAuthenticator } from "ibm-cloud-sdk-core";
import { DEFAULT_PACE, Gate } from "../../net/gate.js";
import { jsonOf } from "../../net/http.js";
import { allPages, Refusal } from "../../net/sdk.js";
import { Fault } from "../../schema/errors.js";
import type { FoundLogin, LoginAdmin } from "../backend.js";
import { callIbm, connectionTo, tokenForApiKey } from "./iam.js";
import type { WantedProfile } from "./profile-schema.js";

type Step = () => Promise<unknown>;

const OURS = "pulumi-external-secrets";
const SECRETS_READER = "crn:v1:bluemix:public:secrets-manager::::serviceRole:SecretsReader";

const unlessGone = (error: { status?: number }): undefined | Promise<never> =>
  error.status === 404 ? undefined : Promise.reject(error);
const pairs = (attributes: { name: string; value: string }[] = []): object =>
  Object.fromEntries(attributes.map(({ name, value }) => [name, value]));

export class ProfileAdmin implements LoginAdmin {
  private readonly identity: IamIdentity;
  private readonly policies: IamPolicies;
  readonly account: string;

  private constructor(
    private readonly gate: Gate,
    private readonly wanted: WantedProfile,
    bearerToken: string,
  ) {
    const options = {
      serviceUrl: wanted.iamEndpoint,
      authenticator: new BearerTokenAuthenticator({ bearerToken }),
      timeout: gate.pace.timeoutMs,
      ...connectionTo(wanted.iamEndpoint),
    };
    [this.identity, this.policies] = [new IamIdentity(options), new IamPolicies(options)];
    this.account =
      jsonOf<{ account?: { bss?: string } }>(Buffer.from(bearerToken.split(".")[1] ?? "", "base64url"))?.account?.bss ??
      "";
  }

  static async connect(wanted: WantedProfile, apiKey: string): Promise<ProfileAdmin> {
    const url = wanted.iamEndpoint;
    const gate = new Gate(`IBM Cloud IAM at ${url}`, { ...DEFAULT_PACE, timeoutMs: 60_000, retryIntervalMs: 500 });
    return new ProfileAdmin(gate, wanted, await tokenForApiKey(gate, url, apiKey));
  }

  /** A retry starts `work` over, with its reads. */
  private attempt<T>(work: () => Promise<T>): Promise<T> {
    return callIbm(this.gate, work).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      const fix =
        error.status === 403
          ? "Give the API key the Administrator role on IAM Identity and on the instance"
          : "Check the cluster, the instance and the groups";
      throw new Fault({ ...error.details, fix });
    });
  }

  private async namesake(): Promise<IamIdentity.TrustedProfile | undefined> {
    const { name } = this.wanted;
    return (await this.identity.listProfiles({ accountId: this.account, name })).result.profiles.find(
      (one) => one.name === name,
    );
  }

  private ourPolicies(iamId: string): Promise<IamPolicies.PolicyTemplateMetaData[]> {
    return allPages(async (start) => {
      const { result } = await this.policies.listPolicies({ accountId: this.account, iamId, start });
      return [result.policies.filter(({ description }) => description === OURS), result.next?.start];
    });
  }

  /** What is wrong goes before what is missing comes, so that no mix of old and new grants more than either. */
  private async plan(profile: IamIdentity.TrustedProfile, description = profile.description): Promise<Step[]> {
    const { identity, policies, account: accountId, wanted } = this;
    const [{ name, cluster }, profileId] = [wanted, profile.id];
    const isRenamed = profile.name !== name || profile.description !== description;

    const claims = Object.entries({ name: wanted.serviceAccount, namespace: wanted.namespace, crn: cluster.crn });
    const conditions = claims.map(([claim, value]) => ({ claim, operator: "EQUALS", value: JSON.stringify(value) }));
    const rules = (await identity.listClaimRules({ profileId })).result.rules;
    const hasAll = (given: object[]): boolean =>
      given.length === conditions.length &&
      conditions.every((one) => given.some((other) => isDeepStrictEqual(one, other)));
    const rule = rules.find((one) => one.cr_type === cluster.type && hasAll(one.conditions));

    const instance = { accountId, serviceName: "secrets-manager", serviceInstance: wanted.instanceId };
    const scopes = wanted.secretGroups?.map((resource) => ({
      ...instance,
      resourceType: "secret-group",
      resource,
    })) ?? [instance];
    const present = await this.ourPolicies(profile.iam_id);
    const kept = scopes.map((scope) =>
      present.find(
        ({ resources, roles }) =>
          isDeepStrictEqual(pairs(resources[0]?.attributes), scope) &&
          roles.map(({ role_id }) => role_id).join() === SECRETS_READER,
      ),
    );
    const grant =
      (scope: object): Step =>
      () =>
        policies.createPolicy({
          type: "access",
          description: OURS,
          subjects: [{ attributes: [{ name: "iam_id", value: profile.iam_id }] }],
          roles: [{ role_id: SECRETS_READER }],
          resources: [
            {
              attributes: Object.entries(scope).map(([key, value]) => ({
                name: key,
                value: String(value),
                operator: "stringEquals",
              })),
            },
          ],
        });

    return [
      ...(isRenamed
        ? [() => identity.updateProfile({ profileId, ifMatch: profile.entity_tag, name, description })]
        : []),
      ...rules
        .filter((one) => one !== rule)
        .map(
          ({ id }) =>
            () =>
              identity.deleteClaimRule({ profileId, ruleId: id }).catch(unlessGone),
        ),
      ...present
        .filter((one) => !kept.includes(one))
        .map(
          ({ id = "" }) =>
            () =>
              policies.deletePolicy({ policyId: id }).catch(unlessGone),
        ),
      ...scopes.filter((_, index) => !kept[index]).map(grant),
      ...(rule
        ? []
        : [
            () =>
              identity.createClaimRule({ profileId, type: "Profile-CR", name: OURS, crType: cluster.type, conditions }),
          ]),
    ];
  }

  private async profile(profileId: string | undefined): Promise<IamIdentity.TrustedProfile | undefined> {
    const id = profileId ?? (await this.namesake())?.id;
    return id === undefined ? undefined : (await this.identity.getProfile({ profileId: id }).catch(unlessGone))?.result;
  }

  find(uid?: string): Promise<FoundLogin | undefined> {
    return this.attempt(async () => {
      const profile = await this.profile(uid);
      return (
        profile && { uid: profile.id, mark: profile.description, isAsDeclared: (await this.plan(profile)).length === 0 }
      );
    });
  }

  write(description: string, uid: string | undefined, onWrite: (uid: string) => void): Promise<string> {
    const {
      account: accountId,
      wanted: { name },
    } = this;
    return this.attempt(async () => {
      const found = await this.profile(uid);
      if (found && uid === undefined && found.description !== description)
        throw new Fault({
          kind: "conflict",
          field: "name",
          cause: `the account has another trusted profile "${name}"`,
          fix: "Choose another name",
        });
      const profile = found ?? (await this.identity.createProfile({ accountId, name, description })).result;
      onWrite(profile.id);
      for (const step of await this.plan(profile, description)) await step();
      return profile.id;
    });
  }

  /** The profile goes last: its policies are found through it. */
  remove(profileId = ""): Promise<void> {
    return this.attempt(async () => {
      const profile = (await this.identity.getProfile({ profileId }).catch(unlessGone))?.result;
      if (!profile) return;
      for (const { id = "" } of await this.ourPolicies(profile.iam_id))
        await this.policies.deletePolicy({ policyId: id }).catch(unlessGone);
      await this.identity.deleteProfile({ profileId }).catch(unlessGone);
    });
  }
}
