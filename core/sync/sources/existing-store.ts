import { storeSpec } from "../../backends/stores.js";
import type { KubeApi } from "../../kube/api.js";
import { describe } from "../../kube/objects.js";
import { Fault } from "../../schema/errors.js";
import { parse } from "../../schema/parse.js";
import { checkReferences, type DeclaredStore } from "../../schema/store.js";
import { type EsoObject, getIfServed } from "../operator/objects.js";

/** A store that is only named, with what its object in the cluster says. */
export async function readStore(api: KubeApi, named: DeclaredStore): Promise<DeclaredStore> {
  const object = await getIfServed<EsoObject>(api, named);
  if (!object) {
    const fix =
      "Correct its name, or create it first. A store on a DirectSync has no object, so declare that one again here";
    throw new Fault({ kind: "missing", cause: `${describe(named)} is not in the cluster`, fix });
  }
  const { provider, ...settings } = parse(storeSpec, object.spec, ["spec"]);
  const store = { ...named, provider, settings };
  checkReferences(store);
  return store;
}
