// One line for each generator, under the kind of ESO's object.
export { ACRAccessToken } from "./acr.js";
export { ECRAuthorizationToken } from "./ecr.js";
export { Fake } from "./fake.js";
export { GCRAccessToken } from "./gcr.js";
export { GithubAccessToken } from "./github.js";
export { Password } from "./password.js";
export { SSHKey } from "./ssh-key.js";
export { STSSessionToken } from "./sts.js";
export { UUID } from "./uuid.js";
export { VaultDynamicSecret } from "./vault.js";
export { Webhook } from "./webhook.js";
