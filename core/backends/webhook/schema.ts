import * as z from "zod";
import { authority, secretKeyRef } from "../../schema/references.js";
import { duration, onFirstUse, stringMap, text } from "../../schema/shapes.js";

export const schema = onFirstUse(() =>
  z
    .strictObject({
      url: text.meta({
        description: "A Go template of the address. A store's key is `.remoteRef.key`, already escaped.",
        example: '"https://vault.example.com/secrets/{{ .remoteRef.key }}"',
      }),
      method: text.optional().meta({ description: "The HTTP method.", default: '"GET", and "POST" for a push' }),
      headers: stringMap.optional().meta({ description: "Each header, and the Go template that fills it." }),
      body: z.string().optional().meta({ description: "A Go template of the body." }),
      timeout: duration.optional().meta({ description: "How long one request may take." }),
      result: z
        .strictObject({
          jsonPath: z.string().optional().meta({ description: "Picks a part of a JSON answer.", example: '"$.data"' }),
        })
        .default({})
        .meta({ description: "Where in the answer the value is." }),
      secrets: z
        .array(
          z.strictObject({
            name: text.meta({ description: "The name under which templates see the Secret's keys." }),
            secretRef: secretKeyRef.meta({
              description: "A Secret with the label `external-secrets.io/type: webhook`.",
            }),
          }),
        )
        .optional()
        .meta({ description: "Secrets that the templates may use, as in `{{ .auth.token }}`." }),
      auth: z.looseObject({}).optional().meta({ description: "NTLM, under ESO's own fields. Operator engine only." }),
      ...authority,
    })
    .meta({ title: "WebhookProvider", description: "Any HTTP endpoint." }),
);

export type WebhookConfig = z.output<typeof schema>;
