// One line for each backend, under ESO's name for its provider.
export { fake } from "./fake/index.js";
export { kubernetes } from "./kubernetes/index.js";
export { vault } from "./vault/index.js";
