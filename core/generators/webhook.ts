import { schema, type WebhookConfig } from "../backends/webhook/schema.js";
import { Fault, operatorOnly } from "../schema/errors.js";
import type { Generator } from "./generator.js";

export const Webhook = {
  field: "webhook",
  schema: schema.meta({ description: "The fields of the JSON object that an HTTP endpoint gives." }),
  lifetime: "kept",
  checkDirect({ auth }) {
    if (auth) throw operatorOnly("auth");
  },
  async generate(config, context) {
    const { WebhookClient, fieldsAt } = await import("../backends/webhook/client.js");
    const answer = await (await WebhookClient.connect(config, context)).send(config.method ?? "GET");
    if (answer === undefined)
      throw new Fault({ kind: "missing", cause: "the webhook answered 404", fix: "Check its url" });
    return { values: fieldsAt(answer, config.result.jsonPath ?? "") };
  },
} satisfies Generator<WebhookConfig>;
