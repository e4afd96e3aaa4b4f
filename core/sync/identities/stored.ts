// The state of a login that was stored before logins had claims. Its owner's mark was a part of what was declared.

import { defined } from "../../schema/shapes.js";
import type { State } from "../run/state.js";
import { TRUSTED_PROFILE, VAULT_ROLE } from "./kinds.js";
import type { LoginKind } from "./reconciler.js";

export function stateOfLogin(kind: "VaultRole" | "TrustedProfile", stored: object, id: string): State {
  const { owner, description, ...wanted } = stored as { owner?: string; description?: string };
  const [ofKind, claimId = ""] = [
    (kind === "VaultRole" ? VAULT_ROLE : TRUSTED_PROFILE) as LoginKind<object>,
    owner ?? /\((\w+)\)/.exec(description ?? "")?.[1],
  ];
  const recorded = defined({ revision: 1, wanted, uid: kind === "TrustedProfile" ? id : undefined });
  return { kind, claimId, server: ofKind.serverOf(wanted), objects: { [ofKind.idOf(wanted)]: recorded } };
}
