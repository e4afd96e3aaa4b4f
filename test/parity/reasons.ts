// Why a case fails, told from the controller's event and from our error. The first row that matches counts.
const REASONS: [reason: string, theirs: RegExp, ours: RegExp][] = [
  [
    "a template that does not parse",
    /unable to parse (transform )?template|failed to parse template/,
    /of the template: .* \(at parsing\)$/,
  ],
  ["a template that lacks a key", /map has no entry for key/, /of the template: there is no key/],
  ["a template that fails", /unable to execute template/, /of the template: /],
  [
    "a template that gives no mapping",
    /could not unmarshal template/,
    /does not give a YAML mapping|gives a nested value/,
  ],
  [
    "a missing source of templates",
    /templateFrom data: (error in configmap|secrets )/,
    /templateFrom\[\d\]: (ConfigMap|Secret) .* (has no key|does not exist)/,
  ],
  ["a missing store", /could not get SecretStore/, /neither in the input nor in the cluster/],
  ["a missing property", /cannot find secret data for key|property \S+ does not exist/, /has no property/],
  [
    "a missing key",
    /Secret does not exist|secrets? ("\w+" )?not found/,
    /has no (key|Secret|metadata)\b(?! or)|but no version|nothing at that path/,
  ],
  ["a bad encoding", /illegal base64/, /is not padded/],
  ["a NUL byte", /contains null bytes/, /holds a NUL byte/],
  [
    "not a JSON object",
    /cannot unmarshal \w+ into Go value|unable to unmarshal secret|unexpected end of JSON/,
    /dataFrom.* is not a JSON object/,
  ],
  ["two keys that become one", /name collision/, /two keys both become/],
  ["a bad expression", /error parsing regexp/, /dataFrom.*not a valid RE2/],
  ["a merge that fails", /merge failed/, /priority names|several objects set/],
  ["a key that a Secret cannot have", /invalid secret keys|a valid config key/, /is not a valid key of a Secret/],
  ["a bad label", /is invalid: metadata\.labels/, /of label .* is not valid/],
  ["too much content", /is invalid: data: Too long/, /holds at most 1 MiB/],
  ["content that does not fit the type", /is invalid: \[?data\[/, /needs the key|is not a JSON object/],
  [
    "what the store cannot do",
    /with kv version v1|unsupported find operator/,
    /KV version 1 has no|finds by name only/,
  ],
];

const reasonBy = (column: 1 | 2) => (message: string) =>
  `fails: ${REASONS.find((row) => row[column].test(message))?.[0] ?? message}`;

export const [theirReason, ourReason] = [reasonBy(1), reasonBy(2)];
