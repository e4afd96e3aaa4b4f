// What the generators of AWS's tokens share.
import type { STS } from "@aws-sdk/client-sts";
import type * as z from "zod";
import { auth, awsRegion, roleArn } from "../backends/aws/schema.js";
import type { StoreContext } from "../backends/backend.js";

export const loginFields = {
  region: awsRegion.meta({ description: "The region to ask in." }),
  auth: auth.optional().meta({ description: "How to log in.", default: "the SDK's default chain" }),
  role: roleArn.optional().meta({ description: "A role that is assumed after the login." }),
};

/** A client of STS that is logged in. */
export async function stsOf(login: z.output<z.ZodObject<typeof loginFields>>, context: StoreContext): Promise<STS> {
  const [sdk, { keysOf, settingsOf }] = await Promise.all([
    import("@aws-sdk/client-sts"),
    import("../backends/aws/service.js"),
  ]);
  const config = { ...login, service: "SecretsManager" } as const;
  return new sdk.STS(settingsOf(config, "sts", "AWS_STS_ENDPOINT", await keysOf(config, context)));
}
