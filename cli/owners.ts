// Whose a Secret is. With `--owner`, one invocation's manifests are all that the name declares, as a stack's program is.
import type { KubeApi } from "../core/kube/api.js";
import { idOf, type ObjectRef } from "../core/kube/objects.js";
import { asFault, Fault } from "../core/schema/errors.js";
import { type DeclaredSecret, targetName } from "../core/schema/external-secret.js";
import { type Claim, type Owner, readClaims } from "../core/sync/claims.js";
import { releaseSecret } from "../core/sync/release.js";
import type { Flags } from "./command.js";

const UNNAMED = "eso-sync";
const stackOf = (owner?: string): string => (owner === undefined ? UNNAMED : `${UNNAMED} owner ${owner}`);

/** Without a name, another manifest's claim is taken only on request: two that both kept taking it would undo each other. */
export function ownerOf(
  { resource, onExisting }: Pick<DeclaredSecret, "resource" | "onExisting">,
  { owner }: Flags = {},
): Owner {
  const stack = stackOf(owner);
  const inherits = (claim: Claim): boolean =>
    (onExisting === "adopt" && claim.stack.startsWith(UNNAMED)) ||
    (owner !== undefined && (claim.stack === stack || (claim.stack === UNNAMED && claim.id === resource)));
  return { id: owner === undefined ? resource : `${owner} ${resource}`, stack, resource, inherits };
}

export interface Leftover {
  ref: ObjectRef;
  /** "released" where the Secret stays: it is kept, or others write to it too. */
  action: "pruned" | "released";
  remove(): Promise<void>;
}

/** What the owner wrote and no longer declares: in every namespace, or with -n in that and in those of the input. */
export async function leftoversOf(api: KubeApi, secrets: DeclaredSecret[], flags: Flags): Promise<Leftover[]> {
  const placeOf = (secret: DeclaredSecret): string => idOf({ ...secret.metadata, name: targetName(secret) });
  const targets = new Set(secrets.map(placeOf));
  const declared = new Set(secrets.map((secret) => `${placeOf(secret)} ${ownerOf(secret, flags).id}`));
  const namespaces = flags.namespace
    ? new Set([flags.namespace, ...secrets.map(({ metadata }) => metadata.namespace)])
    : [undefined];
  const listed = await Promise.all(
    [...namespaces].map((namespace) => api.listMetadata({ kind: "Secret", namespace })),
  ).catch((error: unknown) => {
    const { details } = asFault(error);
    const narrower =
      details.kind === "denied" && !flags.namespace ? ", or pass -n to prune only where the input has objects" : "";
    throw new Fault({ ...details, field: "--prune", fix: details.fix + narrower });
  });
  return listed.flat().flatMap((object): Leftover[] => {
    const { name, namespace } = object.metadata;
    const ref: ObjectRef = { kind: "Secret", name, namespace };
    const isLeft = ({ stack, id }: Claim): boolean =>
      stack === stackOf(flags.owner) && !declared.has(`${idOf(ref)} ${id}`);
    const left = readClaims(object).claims.filter(isLeft);
    if (left.length === 0) return [];
    const proof = { require: () => undefined, declares: () => targets.has(idOf(ref)) };
    const stays = proof.declares() || left.every(({ keep, merge }) => keep || merge);
    return [{ ref, action: stays ? "released" : "pruned", remove: () => releaseSecret(api, ref, isLeft, proof) }];
  });
}
