// Each provider's handlers, under the name that users' state asks for.
import { files } from "./files.js";
import { postponedOf } from "./postponed.js";
import { roster } from "./roster.js";
import { syncResource } from "./sync-resource.js";
import { trustedProfile } from "./trusted-profile.js";

const OF_CHILDREN = { files, roster, trustedProfile, unit: syncResource };

export const HANDLERS = { ...OF_CHILDREN, postponed: postponedOf(OF_CHILDREN) };

export type ProviderName = keyof typeof HANDLERS;
