// How a ClusterExternalSecret or a ClusterPushSecret chooses its namespaces.
import * as z from "zod";
import { labelSelector, namespaceName } from "./shapes.js";

export const selectionFields = {
  namespaceSelector: labelSelector.optional().meta({
    description: "Chooses the namespaces with these labels. `{}` chooses all.",
    example: '{ matchLabels: { team: "shop" } }',
  }),
  namespaceSelectors: z
    .array(labelSelector)
    .optional()
    .meta({ description: "Chooses the namespaces that match any one of these." }),
  namespaces: z
    .array(namespaceName)
    .optional()
    .meta({ description: "Chooses these by name. One that does not exist is passed over." }),
};

export interface Selection {
  namespaces: string[];
  selectors: z.output<typeof labelSelector>[];
}

export function selectionOf({
  namespaces = [],
  namespaceSelector,
  namespaceSelectors = [],
}: z.output<z.ZodObject<typeof selectionFields>>): Selection {
  return { namespaces, selectors: [...(namespaceSelector ? [namespaceSelector] : []), ...namespaceSelectors] };
}

/** One declaration for many namespaces. `each` stands in `EACH_NAMESPACE`. */
export interface FanOut<T> {
  /** Of ESO's object for the whole cluster. @default that of the object in each namespace */
  name?: string;
  selection: Selection;
  each: T;
}

export const EACH_NAMESPACE = "each-namespace";

/** The declaration as it is for one of its namespaces. */
export const inNamespace = <T extends { resource: string; metadata: object }>(each: T, namespace: string): T => ({
  ...each,
  chosen: namespace,
  resource: `${each.resource} in "${namespace}"`,
  metadata: { ...each.metadata, namespace },
});
