// Prints the objects that keep manifests fresh.

import { yamlLibrary } from "../core/content/go/yaml-read.js";
import { type Item, inputOf, objectsOfInput, objectsOfSchedule, pointerTo, scheduleOf } from "../core/engine/seam.js";
import { parse } from "../core/schema/parse.js";
import { scheduleSettings } from "../core/schema/schedule.js";
import { FINE, finish, print, printJson, type Run } from "./command.js";
import { defaultNamespace, readInput } from "./input.js";
import { openWorkspace } from "./open.js";
import { stackOf } from "./owners.js";

export const schedule: Run = async (flags) => {
  const { every, image, owner = "", nodeSelector, imagePullSecret: imagePullSecrets } = flags;
  const pairs = nodeSelector?.map((pair) => pair.split(/=(.*)/s).slice(0, 2));
  const tolerations = flags.toleration?.map((taint) => {
    const [, key, value, effect] = /^([^=:]*)(?:=([^:]*))?(?::(.*))?$/s.exec(taint) ?? [];
    return { key, value, effect, operator: value === undefined ? "Exists" : "Equal" };
  });
  const placement = { nodeSelector: pairs && Object.fromEntries(pairs), tolerations };
  const namespace = flags.jobNamespace ?? defaultNamespace(flags);
  const own = scheduleOf(
    parse(scheduleSettings, { every, image, namespace, placement, imagePullSecrets }),
    stackOf(owner),
  );

  const workspace = openWorkspace(flags, await readInput(flags));
  const items: Item[] = await workspace.items();
  if (workspace.inventory.faults.length > 0) return finish(workspace.inventory.faults);
  const namespaces = new Set(items.map(({ declared }) => declared.metadata.namespace));
  const objects = [
    ...objectsOfInput(own, inputOf(own, owner), items),
    ...[...namespaces].map((one) => pointerTo(own, stackOf(owner), one)),
    ...objectsOfSchedule(own),
  ];
  if (flags.output === "json") printJson({ apiVersion: "v1", kind: "List", items: objects });
  else
    print(
      objects.map(
        (one) => `---\n${yamlLibrary().stringify(one, { version: "1.1", aliasDuplicateObjects: false }).trimEnd()}`,
      ),
    );
  return FINE;
};
