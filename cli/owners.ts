// Whose a Secret is. With `--owner`, one invocation's manifests are all that the name declares, as a stack's program is.

import type { Claim, Owner } from "../core/engine/seam.js";
import type { DeclaredSecret } from "../core/schema/external-secret.js";
import type { Flags } from "./command.js";

const UNNAMED = "eso-sync";
export const stackOf = (owner?: string): string => (owner === undefined ? UNNAMED : `${UNNAMED} owner ${owner}`);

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
