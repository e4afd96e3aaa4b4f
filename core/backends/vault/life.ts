// How long what one of Vault's engines has issued lives. Each engine says that in a way of its own. Pure.

export interface Life {
  /** In milliseconds since 1970. */
  expires?: number;
  /** False where it may end before that. */
  isCertain: boolean;
}

export interface Issued {
  lease_id?: string;
  lease_duration?: number;
  auth?: { lease_duration?: number; orphan?: boolean; num_uses?: number } | null;
  wrap_info?: { ttl?: number } | null;
  data?: Record<string, unknown> | null;
}

/** How many fields the public key has, in an OpenSSH certificate of each type. */
const KEY_FIELDS = { "ssh-rsa": 2, "ecdsa-": 2, "ssh-ed25519": 1, "sk-ecdsa": 3, "sk-ssh": 2 };

/** In seconds since 1970. See PROTOCOL.certkeys of OpenSSH. */
function endOfSshCertificate(text: unknown): number | undefined {
  const [type = "", encoded = ""] = String(text).split(" ");
  const [, fields] = Object.entries(KEY_FIELDS).find(([start]) => type.startsWith(start)) ?? [];
  if (!fields) return undefined;
  const bytes = Buffer.from(encoded, "base64");
  const skip = (at: number, count: number): number => (count ? skip(at + 4 + bytes.readUInt32BE(at), count - 1) : at);
  // The type, a nonce and the key; a serial number and a kind; an id and the principals; and the start.
  return Number(bytes.readBigUInt64BE(skip(skip(0, 2 + fields) + 12, 2) + 8));
}

/** `token` is the life of the token that asked, at the time `asked`. */
export function lifeOf({ lease_id, lease_duration, auth, wrap_info, data }: Issued, asked: number, token: Life): Life {
  const fields = data ?? {};
  const after = (seconds: unknown): number =>
    typeof seconds === "number" && seconds > 0 ? asked + seconds * 1000 : Infinity;
  const at = (seconds: unknown): number => (typeof seconds === "number" && seconds > 0 ? seconds * 1000 : Infinity);
  // Without a lease, `lease_duration` is only a hint, as that of KV 1 is.
  const sure = Math.min(
    after(lease_id && lease_duration),
    after(auth?.lease_duration),
    after(wrap_info?.ttl),
    at(fields.certificate && fields.expiration),
    at(endOfSshCertificate(fields.signed_key)),
    at(fields.expires_at_seconds),
  );
  // A static role may be rotated by hand, a secret id used up, and an identity token's key turned.
  const isDueNow = fields.ttl === 0 && fields.last_vault_rotation !== undefined;
  const latest = Math.min(after(fields.ttl), after(fields.secret_id_ttl), isDueNow ? asked : Infinity);
  const endsWithToken = Boolean(lease_id) || (Boolean(auth) && !auth?.orphan);
  const expires = Math.min(sure, latest, (endsWithToken && token.expires) || Infinity);
  return {
    expires: expires < Infinity ? expires : undefined,
    isCertain: sure < Infinity && latest === Infinity && !auth?.num_uses && (!endsWithToken || token.isCertain),
  };
}
