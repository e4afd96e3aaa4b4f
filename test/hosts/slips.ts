/** Slips in the YAML of an ExternalSecret, after each of which it is no longer read as one. */
export const SLIPS: Record<string, (yaml: string) => string> = {
  "a plural kind": (yaml) => yaml.replace("kind: ExternalSecret", "kind: ExternalSecrets"),
  "a kind in lower case": (yaml) => yaml.replace("kind: ExternalSecret", "kind: externalsecret"),
  "another kind": (yaml) => yaml.replace("kind: ExternalSecret", "kind: Secret"),
  "Kind with a capital": (yaml) => yaml.replace("kind: ExternalSecret", "Kind: ExternalSecret"),
  "no kind": (yaml) => yaml.replace("kind: ExternalSecret\n", ""),
  "no kind and no apiVersion": (yaml) => yaml.replace(/^(kind|apiVersion): .*\n/gm, ""),
  "a slip in the group": (yaml) => yaml.replace("external-secrets.io/v1", "external-secrets.com/v1"),
  "a missing ---": (yaml) => `${yaml}apiVersion: v1\nkind: ConfigMap\nmetadata: { name: next }\n`,
  "a List with no kind": (yaml) => `apiVersion: v1\nitems:\n- ${yaml.trimEnd().replaceAll("\n", "\n  ")}\n`,
};
