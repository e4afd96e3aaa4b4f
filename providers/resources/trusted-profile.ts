import type { ProfileAdmin, WantedProfile } from "../../core/backends/ibm/trusted-profile.js";
import { asFault, invalid } from "../../core/schema/errors.js";
import type { Handlers } from "../deletes/safe-deletes.js";
import { plainError } from "../state/format.js";
import { withCredential } from "../state/stack-config.js";

export interface Inputs {
  format: number;
  /** How messages name the resource. */
  label: string;
  /** A `WantedProfile` as JSON. */
  wanted: string;
  iamEndpoint: string;
  /** `Part[]` as JSON, and a Pulumi secret; empty where the key comes from the environment. */
  apiKey: string;
}

export interface State extends Inputs {
  /** Whether IAM is as declared. False after a partial failure, and after a refresh that found a change. */
  isTrue: boolean;
}

async function adminOf({ apiKey, iamEndpoint }: Inputs): Promise<ProfileAdmin> {
  const { ProfileAdmin } = await import("../../core/backends/ibm/trusted-profile.js");
  const { IBMCLOUD_API_KEY, IC_API_KEY } = process.env;
  const none = invalid("there is no API key to manage the profile with", "Set it, or IBMCLOUD_API_KEY", "apiKey");
  return withCredential(apiKey, IBMCLOUD_API_KEY ?? IC_API_KEY, none, (key) => ProfileAdmin.connect(iamEndpoint, key));
}

/** How the record of a run names a profile. */
export const keyOfProfile = (id: string): string => `trusted profile ${id}`;

const told = ({ label }: Inputs, error: unknown): Error => plainError(asFault(error).at({ resource: label }).message);
const wantedOf = ({ wanted }: Inputs): WantedProfile => JSON.parse(wanted) as WantedProfile;

async function converge(inputs: Inputs, knownId?: string): Promise<{ id: string; outs: State }> {
  let id = knownId;
  try {
    const admin = await adminOf(inputs);
    id ??= await admin.ensureProfile(wantedOf(inputs));
    await admin.converge(id, wantedOf(inputs));
    return { id, outs: { ...inputs, isTrue: true } };
  } catch (error) {
    const failure = told(inputs, error);
    // With these, state keeps the half-made profile, and its rule and policies can be found from that.
    throw Object.assign(failure, id && { id, properties: { ...inputs, isTrue: false }, reasons: [failure.message] });
  }
}

export const trustedProfile: Handlers<Inputs, State> = {
  identityOf: (id) => id,

  async diff(_, olds: State, news: Inputs) {
    return {
      changes:
        !olds.isTrue || (["wanted", "iamEndpoint", "apiKey"] as const).some((field) => olds[field] !== news[field]),
    };
  },

  create: (inputs: Inputs) => converge(inputs),
  update: (id, _, news: Inputs) => converge(news, id),

  async read(id, state: State) {
    try {
      const steps = await (await adminOf(state)).stepsFor(id, wantedOf(state));
      return steps ? { id, props: { ...state, isTrue: steps.length === 0 } } : { id: "" };
    } catch (error) {
      throw told(state, error);
    }
  },

  async remove(id, state, verdict) {
    const key = keyOfProfile(id);
    verdict.require(key, `the profile of ${state.label}`);
    // A replacement takes the profile over, as an account holds only one of each name.
    if (verdict.declares(key)) return;
    try {
      await (await adminOf(state)).remove(id);
    } catch (error) {
      throw told(state, error);
    }
  },
};
