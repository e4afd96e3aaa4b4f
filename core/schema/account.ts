import { namespaceName, objectName } from "./shapes.js";

/** The service account that a cloud identity trusts. */
export const accountFields = {
  namespace: namespaceName.meta({ description: "The namespace of the service account that may log in." }),
  serviceAccount: objectName.meta({ description: "The service account that may log in." }),
};
