// What `GcpIdentity` takes.
import * as z from "zod";
import { accountFields } from "../../schema/account.js";
import { because, text } from "../../schema/shapes.js";

const projectId = z
  .string()
  .regex(/^[a-z][a-z\d-]+$/, because("it is not a project's id", "Give its id, and not its number"));

export const gcpIdentitySettings = z.strictObject({
  projectID: projectId.meta({ description: "The project of the secrets." }),
  clusterName: text.meta({ description: "The GKE cluster, which must have Workload Identity on." }),
  clusterLocation: text.meta({ description: "Its region or zone." }),
  clusterProjectID: projectId.optional().meta({ description: "Its project.", default: "`projectID`" }),
  ...accountFields,
});
