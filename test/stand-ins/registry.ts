// One line for each backend that the contract suites hold. `pushes` says what a property is there.
import { startAws } from "./aws.js";
import { startAzure } from "./azure.js";
import { startBitwarden, startBitwardenSidecar } from "./bitwarden.js";
import { startDoppler } from "./doppler.js";
import { startEsc } from "./esc.js";
import { startGcp } from "./gcp.js";
import { startGitlab } from "./gitlab.js";
import { startIbm } from "./ibm.js";
import { startInfisical } from "./infisical.js";
import { startOnePassword } from "./onepassword.js";
import { startOpenBao, startVault } from "./vault.js";
import { startWebhook } from "./webhook.js";

export const BACKENDS = [
  { name: "IBM Secrets Manager", start: startIbm, keyless: true },
  { name: "AWS Secrets Manager", start: () => startAws("SecretsManager"), keyless: true, pages: true, pushes: "paths" },
  { name: "AWS Parameter Store", start: () => startAws("ParameterStore"), keyless: true, pages: true, pushes: "plain" },
  { name: "Azure Key Vault", start: startAzure, keyless: true, pages: true, pushes: "plain" },
  { name: "GCP Secret Manager", start: startGcp, keyless: true, pages: true, pushes: "paths" },
  // Its keyless logins are in vault.lab.test.ts, and its listings have no pages.
  { name: "Vault", start: startVault, pushes: "fields" },
  { name: "1Password Connect", start: startOnePassword, pushes: "fields" },
  { name: "Bitwarden's sidecar", start: startBitwardenSidecar, pushes: "plain" },
  { name: "Bitwarden's SDK", start: startBitwarden, pushes: "plain", hidesRetryAfter: true },
  { name: "Doppler", start: startDoppler, keyless: true, pushes: "plain" },
  { name: "Infisical", start: startInfisical, pushes: "paths" },
  { name: "OpenBao", start: startOpenBao },
  { name: "Pulumi ESC", start: startEsc, keyless: true, pushes: "plain" },
  { name: "a webhook", start: startWebhook, pushes: "plain", takesAny404: true },
  { name: "GitLab", start: startGitlab, pages: true },
];
