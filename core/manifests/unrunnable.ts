// What the direct engine could not run of the manifests.

import { directBackend } from "../backends/stores.js";
import { operatorOnly } from "../schema/errors.js";
import type { Path, Problem } from "../schema/parse.js";
import { operatorOnlyPushFields } from "../sync/push/rules.js";
import { operatorOnlyFields } from "../sync/sources/admission.js";
import { checkForDirect } from "../sync/sources/generators.js";
import { type Inventory, problemOf } from "./inventory.js";

/** Each field of the input that the direct engine could not run, by its path in the object. */
export function unrunnableIn({ secrets, fanOuts, pushes, generators, stores }: Inventory): Problem[] {
  const below = (prefix: Path, paths: Path[]): Problem[] =>
    paths.map((path) => ({ ...operatorOnly("").details, path: [...prefix, ...path] }));
  const attempt = (work: () => unknown): Problem[] => {
    try {
      work();
      return [];
    } catch (error) {
      return [problemOf(error, ["spec"])];
    }
  };
  return [
    ...secrets.flatMap(({ value }) => below(["spec"], operatorOnlyFields(value.spec))),
    ...fanOuts.flatMap(({ value }) => below(["spec", "externalSecretSpec"], operatorOnlyFields(value.each.spec))),
    ...pushes.flatMap(({ value: { push, selection } }) =>
      below(selection ? ["spec", "pushSecretSpec"] : ["spec"], operatorOnlyPushFields(push.spec)),
    ),
    ...[...generators.values()].flatMap(({ value }) => attempt(() => checkForDirect(value))),
    ...[...stores.values()].flatMap(({ value }) => attempt(() => value && directBackend(value))),
  ];
}
