import type { Dict } from "../../content/go/values.js";
import type { Backend, PushRules } from "../backend.js";
import { refuseVersion } from "../values.js";
import { requireSecretKey } from "../writes.js";
import {
  type ConnectConfig,
  connectMetadata,
  connectSchema,
  type SdkConfig,
  sdkMetadata,
  sdkSchema,
} from "./schema.js";

const PUSH_RULES: PushRules = {
  properties: "fields",
  defaultProperty: "password",
  keepsNoMark: true,
  objectionTo: (fields) =>
    [...(fields as Dict).values()].includes("") ? "an empty field counts as none there" : undefined,
};

export const onepassword = {
  schema: connectSchema,
  paceOf: () => ({ concurrency: 8 }),
  checkRef: refuseVersion,
  pushRules: () => ({ ...PUSH_RULES, metadata: connectMetadata, check: requireSecretKey }),
  connect: async (config, context) => (await import("./connect.js")).connectReader(config, context),
} satisfies Backend<ConnectConfig>;

export const onepasswordSDK = {
  schema: sdkSchema,
  // The SDK's first call compiles WebAssembly and derives keys.
  paceOf: () => ({ concurrency: 4, timeoutMs: 30_000 }),
  checkRef: refuseVersion,
  pushRules: ({ environment }) => (environment ? undefined : { ...PUSH_RULES, metadata: sdkMetadata }),
  connect: async (config, context) => (await import("./sdk.js")).sdkReader(config, context),
} satisfies Backend<SdkConfig>;
