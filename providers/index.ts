// What the shim in users' state loads. These names are part of the state format.

export { files } from "./files.js";
export { roster } from "./roster.js";
export { unit } from "./sync-resource.js";
export { trustedProfile } from "./trusted-profile.js";
