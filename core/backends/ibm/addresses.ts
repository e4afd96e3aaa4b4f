export const PUBLIC_IAM = "https://iam.cloud.ibm.com";
export const PRIVATE_IAM = "https://private.iam.cloud.ibm.com";

/** Where `Operator` mounts the token for trusted profiles. */
export const MOUNTED_TOKEN = "/var/run/secrets/tokens/sa-token";

export function tokenFileOf({ auth }: { auth: { containerAuth?: { tokenLocation?: string } } }): string {
  return auth.containerAuth?.tokenLocation || "/var/run/secrets/tokens/vault-token";
}
