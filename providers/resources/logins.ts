// Vault's roles and IBM's trusted profiles. Their credential is in state for the delete, so no step needs the program.

import type * as Seam from "../../core/engine/seam.js";
import type { Declaration } from "../../core/forms/declaration.js";
import { randomId } from "../../core/schema/digest.js";
import { type Fault, summarize } from "../../core/schema/errors.js";
import type { Handlers } from "../deletes/safe-deletes.js";
import { plainError, UNKNOWN_INPUT } from "../state/format.js";
import { asDeclared, type Part, versionsOf } from "../state/stack-config.js";

export interface LoginInputs {
  format: number;
  /** How messages name the resource. */
  label: string;
  /** What is declared, as JSON. */
  wanted: string;
  /** The owner's name. */
  stack?: string;
  iamEndpoint?: string;
  /** The one of its kind is `Part[]` as JSON, and a Pulumi secret; or empty where it comes from the environment. */
  token?: string;
  apiKey?: string;
}

export interface LoginState extends LoginInputs {
  synced?: Seam.StoredState;
}

type LoginKindName = "VaultRole" | "TrustedProfile";

const seam = (): Promise<typeof Seam> => import("../../core/engine/seam.js");
const wantedOf = ({ wanted, iamEndpoint }: LoginInputs): object => ({ iamEndpoint, ...JSON.parse(wanted) });
const partsOf = ({ token, apiKey }: LoginInputs): Part[] => JSON.parse((token ?? apiKey) || "[]");
/** Older releases of Pulumi's SDK cannot send a field that is undefined. */
const withState = (inputs: LoginInputs, synced: Seam.State | undefined): LoginState =>
  JSON.parse(JSON.stringify({ ...inputs, synced }));
const noCluster = (): never => {
  throw new Error("A login is in no cluster.");
};

export function loginHandlers(kind: LoginKindName): Handlers<LoginInputs, LoginState> {
  const stateOf = async (id: string, stored: LoginState): Promise<Seam.State> => {
    const { migrate, stateOfLogin } = await seam();
    return migrate(stored.synced ?? stateOfLogin(kind, wantedOf(stored), id));
  };
  const accessOf = (stored: LoginState): Seam.Access => ({
    api: noCluster,
    credentials: async () => (await versionsOf(partsOf(stored))).filter(Boolean),
  });

  async function prepare(inputs: LoginInputs, state?: Seam.State): Promise<Seam.Prepared> {
    const { Engine, Graph } = await seam();
    const { label: resource, stack = "" } = inputs;
    const value = { resource, wanted: wantedOf(inputs), credential: asDeclared(partsOf(inputs)) };
    const sync = await new Engine({ api: noCluster }, { graph: new Graph() }).declare({ kind, value } as Declaration);
    return sync.prepare({ owner: { id: state?.claimId ?? randomId(), stack, resource }, state });
  }

  async function write(inputs: LoginInputs, before?: Seam.State): Promise<{ id: string; outs: LoginState }> {
    const { state: synced, error, keepsLogins } = await (await prepare(inputs, before)).apply();
    const [[name = "", { uid = name } = {}] = []] = Object.entries(synced?.objects ?? {});
    const written = {
      id: kind === "VaultRole" ? (wantedOf(inputs) as { name: string }).name : uid,
      outs: withState(inputs, synced),
    };
    if (error === undefined) return written;
    // With these, state keeps what is half made.
    const halfMade = synced && !keepsLogins && { id: written.id, properties: written.outs, reasons: [error] };
    throw Object.assign(plainError(error), halfMade);
  }

  const throwAll = ({ label }: LoginInputs, faults: Fault[]): void => {
    if (faults.length > 0) throw plainError(summarize(faults.map((fault) => fault.at({ resource: label }))));
  };

  return {
    identityOf: (id, { synced, wanted }) => synced?.claimId ?? `${id} ${wanted}`,
    async diff(id, olds, news) {
      const fields = ["wanted", "stack", "iamEndpoint", "token", "apiKey"] as const;
      if (fields.some((field) => news[field] === UNKNOWN_INPUT) || typeof news.wanted !== "string")
        return { changes: true };
      const { changes, removed } = (await prepare(news, await stateOf(id, olds))).plan();
      return {
        changes: changes || fields.some((field) => olds[field] !== news[field]),
        replaces: removed.length > 0 ? ["wanted"] : [],
      };
    },
    create: (inputs) => write(inputs),
    update: async (id, olds, news) => write(news, await stateOf(id, olds)),
    async read(id, stored) {
      const {
        state,
        notices: found,
        faults,
      } = await (await seam()).refresh(await stateOf(id, stored), accessOf(stored));
      throwAll(stored, faults);
      if (kind === "TrustedProfile" && state.objects.profile?.drift === "it was deleted") return { id: "" };
      return { id, props: found.length > 0 || stored.synced ? withState(stored, state) : stored };
    },
    remove: async (id, stored, evidence) =>
      throwAll(stored, await (await seam()).release(await stateOf(id, stored), evidence, accessOf(stored))),
  };
}
