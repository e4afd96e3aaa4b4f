// Each provider's handlers, under the name that users' state asks for.
import { files } from "./resources/files.js";
import { postponedOf } from "./resources/postponed-deletes.js";
import { roster } from "./resources/set-members.js";
import { syncResource } from "./resources/sync-resource.js";
import { trustedProfile } from "./resources/trusted-profile.js";
import { vaultRole } from "./resources/vault-role.js";

const OF_CHILDREN = { files, roster, trustedProfile, unit: syncResource, vaultRole };

export const HANDLERS = { ...OF_CHILDREN, postponed: postponedOf(OF_CHILDREN) };

export type ProviderName = keyof typeof HANDLERS;
