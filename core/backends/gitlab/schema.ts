import * as z from "zod";
import { authority, credential, tokenField } from "../../schema/references.js";
import { because, exactlyOne, onFirstUse, optionalUrl, text } from "../../schema/shapes.js";

export const schema = onFirstUse(() =>
  z
    .strictObject({
      url: optionalUrl.meta({ description: "GitLab's address.", default: '"https://gitlab.com"' }),
      auth: z
        .strictObject({
          ...tokenField,
          SecretRef: z
            .strictObject({ accessToken: credential.meta({ description: "The access token." }) })
            .optional()
            .meta({ description: "ESO's form of `token`." }),
        })
        .check(exactlyOne("token", "SecretRef"))
        .transform(({ token, SecretRef }) => ({ SecretRef: SecretRef ?? { accessToken: token ?? z.NEVER } }))
        .meta({ description: "An access token with the scope `read_api`, of a Maintainer." }),
      projectID: z.string().optional().meta({ description: "The project's id or full path." }),
      groupIDs: z
        .array(text)
        .optional()
        .meta({ description: "Groups to look in after the project, the last one first." }),
      inheritFromGroups: z
        .boolean()
        .optional()
        .meta({ description: "Looks in the project's own groups, the nearest first." }),
      environment: z
        .string()
        .optional()
        .meta({ description: "The environment scope. Variables of the scope `*` count too." }),
      ...authority,
    })
    .refine(
      ({ projectID, groupIDs }) => projectID || groupIDs?.length,
      because("it names no place to look", "Set projectID or groupIDs"),
    )
    .refine(
      ({ inheritFromGroups, groupIDs }) => !(inheritFromGroups && groupIDs?.length),
      because("groupIDs and inheritFromGroups exclude each other", "Remove one"),
    )
    .meta({
      title: "GitlabProvider",
      description: "The CI/CD variables of a GitLab project and its groups, read-only.",
    }),
);

export type GitlabConfig = z.output<typeof schema>;
