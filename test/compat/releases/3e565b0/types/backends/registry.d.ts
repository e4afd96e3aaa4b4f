export { aws } from "./aws/index.js";
export { azurekv } from "./azure/index.js";
export { fake } from "./fake/index.js";
export { gcpsm } from "./gcp/index.js";
export { ibm } from "./ibm/index.js";
export { kubernetes } from "./kubernetes/index.js";
export { vault } from "./vault/index.js";
