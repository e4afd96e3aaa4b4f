// One line for each backend, under ESO's name for its provider.
export { aws } from "./aws/index.js";
export { azurekv } from "./azure/index.js";
export { bitwardensecretsmanager } from "./bitwarden/index.js";
export { doppler } from "./doppler/index.js";
export { fake } from "./fake/index.js";
export { gcpsm } from "./gcp/index.js";
export { gitlab } from "./gitlab/index.js";
export { ibm } from "./ibm/index.js";
export { infisical } from "./infisical/index.js";
export { kubernetes } from "./kubernetes/index.js";
export { onepassword, onepasswordSDK } from "./onepassword/index.js";
export { openBao } from "./openbao/index.js";
export { pulumi } from "./pulumi/index.js";
export { vault } from "./vault/index.js";
export { webhook } from "./webhook/index.js";
