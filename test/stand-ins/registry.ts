// One line for each backend that the contract suites hold. `pushes` says what a property is there.
import { startAws } from "./aws.js";
import { startAzure } from "./azure.js";
import { startGcp } from "./gcp.js";
import { startIbm } from "./ibm.js";
import { startVault } from "./vault.js";

export const BACKENDS = [
  { name: "IBM Secrets Manager", start: startIbm, keyless: true },
  { name: "AWS Secrets Manager", start: () => startAws("SecretsManager"), keyless: true, pages: true, pushes: "paths" },
  { name: "AWS Parameter Store", start: () => startAws("ParameterStore"), keyless: true, pages: true, pushes: "plain" },
  { name: "Azure Key Vault", start: startAzure, keyless: true, pages: true, pushes: "plain" },
  { name: "GCP Secret Manager", start: startGcp, keyless: true, pages: true, pushes: "paths" },
  // Its keyless logins are in vault.lab.test.ts, and its listings have no pages.
  { name: "Vault", start: startVault, pushes: "fields" },
];
