import { invalid, operatorOnly } from "../../schema/errors.js";
import { defined, durationMs } from "../../schema/shapes.js";
import type { Backend } from "../backend.js";
import { schema, type WebhookConfig } from "./schema.js";

export const webhook = {
  schema,
  paceOf: ({ timeout = "" }) => defined({ concurrency: 8, timeoutMs: durationMs(timeout) || undefined }),
  readsPerNamespace: ({ url, body, headers, result }) =>
    /namespace|remoteRef(?!\.)/.test(JSON.stringify([url, body, headers, result])),
  isAmbient: ({ secrets = [] }) => secrets.length === 0,
  isLoginOptional: true,
  checkDirect({ auth }) {
    if (auth) throw operatorOnly("provider.webhook.auth");
  },
  pushRules: ({ method }) => ({
    properties: "none",
    keepsNoMark: true,
    fieldsReadBy: "extract",
    check(_, engine) {
      if (engine === "direct" && method === "GET")
        throw invalid('the store\'s method is "GET", which a push would use too', "Remove method from the store");
    },
  }),
  connect: async (config, context) => (await import("./reader.js")).webhookReader(config, context),
} satisfies Backend<WebhookConfig>;
