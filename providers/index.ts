// What the shim in users' state loads. These names are part of the state format.

import { withSafeDeletes } from "./deletes/safe-deletes.js";
import { HANDLERS } from "./handlers.js";

export const files = withSafeDeletes(HANDLERS.files);
export const postponed = withSafeDeletes(HANDLERS.postponed);
export const roster = withSafeDeletes(HANDLERS.roster);
export const trustedProfile = withSafeDeletes(HANDLERS.trustedProfile);
export const unit = withSafeDeletes(HANDLERS.unit);
export const vaultRole = withSafeDeletes(HANDLERS.vaultRole);
