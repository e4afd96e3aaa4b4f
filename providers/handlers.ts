// Each provider's handlers, under the name that users' state asks for.

import { files } from "./resources/files.js";
import { loginHandlers } from "./resources/logins.js";
import { postponedOf } from "./resources/postponed-deletes.js";
import { roster } from "./resources/set-members.js";
import { syncResource } from "./resources/sync-resource.js";

const OF_CHILDREN = {
  files,
  roster,
  trustedProfile: loginHandlers("TrustedProfile"),
  unit: syncResource,
  vaultRole: loginHandlers("VaultRole"),
};

export const HANDLERS = { ...OF_CHILDREN, postponed: postponedOf(OF_CHILDREN) };

export type ProviderName = keyof typeof HANDLERS;
