import { jsonOf } from "../../net/http.js";
import { unlessDenied } from "../../schema/errors.js";
import type { Leases } from "../backend.js";
import type { VaultClient } from "./client.js";

export function leasesOf(client: VaultClient): Leases {
  const setTerm: Leases["setTerm"] = async (id, seconds) => {
    const path = "sys/leases/renew";
    const { status, body } = await client.call("PUT", path, "", JSON.stringify({ lease_id: id, increment: seconds }));
    if (status === 400) return undefined;
    if (status !== 200) throw client.refusal(path, status);
    return jsonOf<{ lease_duration?: number }>(body)?.lease_duration;
  };
  return {
    setTerm,
    async revoke(id) {
      const request = JSON.stringify({ lease_id: id });
      const reply = await client.call("PUT", "sys/leases/revoke", "", request).catch(unlessDenied);
      // Vault's default policy lets a login renew, and not revoke. A term of a second ends the lease as well.
      if (!reply || reply.status >= 300) await setTerm(id, 1);
    },
  };
}
