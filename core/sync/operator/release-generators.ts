import { type Objects, retryRaces } from "../../kube/api.js";
import { refOf } from "../../kube/objects.js";
import { type Claim, readClaims } from "../claims/claims.js";
import { ALLOW_ALL_DELETES, type Proof } from "../claims/proof.js";
import { releaseSecret } from "../secret/release.js";
import { generatorObjectOf } from "../sources/generators.js";
import { getIfServed } from "./objects.js";

/** Deletes the generators that the claim lists and still holds, with their credentials. */
export async function releaseGenerators(
  api: Objects,
  { id, generators = [] }: Claim,
  namespace = "",
  proof: Pick<Proof, "declares"> = ALLOW_ALL_DELETES,
): Promise<void> {
  const refs = generators
    .map((one) => one.split("/"))
    .map(([kind = "", name = ""]) => generatorObjectOf({ kind, name }, namespace));
  for (const ref of refs.filter((one) => !proof.declares(one))) {
    await retryRaces(async () => {
      const live = await getIfServed(api, ref);
      const claim = readClaims(live).claims.find((one) => one.id === id);
      if (!live || !claim) return;
      if (claim.credentials) await releaseSecret(api, refOf("Secret", claim.credentials), (one) => one.id === id);
      await api.remove(ref, live);
    });
  }
}
