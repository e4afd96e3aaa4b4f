// A Secret in the cluster as the direct engine writes it, and the ExternalSecret that may still write it too.

import { retryRaces } from "../../kube/api.js";
import { type DataObject, targetOf } from "../../kube/objects.js";
import { asFault } from "../../schema/errors.js";
import { type DeclaredSecret, merges } from "../../schema/external-secret.js";
import { type Owner, readClaims } from "../claims/claims.js";
import { owningExternalSecret, type Request } from "../claims/ownership.js";
import type { Backing } from "../generated/backing.js";
import { hasUnstored, saveUnstored } from "../generated/release.js";
import { detach, findWriter, isOurWriter, type Writer } from "../operator/hand-over.js";
import { externalSecretName } from "../operator/manifests.js";
import type { DirectContext } from "../run/context.js";
import type { Recorded } from "../run/reconciler.js";
import type { WritePlan } from "../secret/plan.js";
import { applyPlan } from "../secret/write.js";

export class LiveSecret {
  /** Undefined where it is not there. */
  object?: DataObject;
  writer?: Writer;
  hasWritten = false;

  constructor(
    private readonly secret: DeclaredSecret,
    private readonly context: DirectContext,
  ) {}

  async read(get = () => this.context.api.get<DataObject>(targetOf(this.secret))): Promise<DataObject | undefined> {
    this.object = await get();
    const { secret, context } = this;
    const adopts = context.askController && secret.onExisting === "adopt" ? externalSecretName(secret) : undefined;
    this.writer = await findWriter(context.api, this.object, adopts);
    return this.object;
  }

  /** What decides whether the owner may write it. */
  request(owner: Owner, recorded: Recorded | undefined, takenOver: Set<string>): Omit<Request, "keys"> {
    const { secret, object: live } = this;
    if (owner.takesAll) {
      const id = readClaims(live).claims.find(({ resource }) => resource === secret.resource)?.id ?? owner.id;
      return {
        secret: merges(secret) ? secret : { ...secret, onExisting: "adopt" },
        live,
        owner: { ...owner, id, inherits: () => true },
        ownExternalSecret: owningExternalSecret(live),
      };
    }
    const isKnown = live !== undefined && recorded?.uid === live.metadata.uid;
    const ownExternalSecret = isOurWriter(owner, this.writer) ? this.writer.name : undefined;
    return { secret, live, owner, isKnown, ownExternalSecret, takenOver };
  }

  async stopController(owner: Owner): Promise<void> {
    const { writer } = this;
    if (isOurWriter(owner, writer)) await detach(this.context.api, writer.ref, writer.claim);
  }

  /** `decide` is asked again after each race, once the Secret has been read again. */
  write(
    owner: Owner,
    decide: (isRetry: boolean) => WritePlan | undefined,
    backing?: Backing,
  ): Promise<WritePlan | undefined> {
    const { api } = this.context;
    return retryRaces(async (isRetry) => {
      if (isRetry) await this.read();
      const [plan, live] = [decide(isRetry), this.object];
      if (!plan || plan.action === "none") return plan;
      await this.stopController(owner);
      // A value that no run has stored yet must not go with its key.
      const isLost = (key: string): boolean => plan.next?.data?.[key] !== live?.data?.[key];
      const losing = readClaims(live).claims.filter((claim) => hasUnstored(claim) && claim.keys?.some(isLost));
      if (live) await saveUnstored(api, live, losing, backing);
      const hadWritten = this.hasWritten;
      this.hasWritten = true;
      this.object = await applyPlan(api, targetOf(this.secret), live, plan).catch((error: unknown) => {
        // Only a write that got no answer may have taken effect.
        this.hasWritten = hadWritten || asFault(error).kind === "unavailable";
        throw error;
      });
      return plan;
    });
  }
}
