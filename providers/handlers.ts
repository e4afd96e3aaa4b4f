// Each dynamic provider's handlers, under the name that the shim in users' state asks for.
import { files } from "./files.js";
import { roster } from "./roster.js";
import { syncResource } from "./sync-resource.js";
import { trustedProfile } from "./trusted-profile.js";

export const HANDLERS = { files, roster, trustedProfile, unit: syncResource };

export type ProviderName = keyof typeof HANDLERS;
