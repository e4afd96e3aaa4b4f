// The calls of Terraform's plugin protocol 6 that we serve: the fields that we use of each request and response, as
// "type number", from the published field numbers. "[]" marks a list, and "{}" a map.
export type Fields = Record<string, `${string} ${number}`>;

const ofConfig = { typeName: "string 1", config: "Value 2" } as const;
const validation = [ofConfig, { diagnostics: "Diagnostic[] 1" }] as const;

export const METHODS = {
  GetProviderSchema: [
    {},
    {
      provider: "Schema 1",
      resources: "Schema{} 2",
      dataSources: "Schema{} 3",
      diagnostics: "Diagnostic[] 4",
      capabilities: "Capabilities 6",
      ephemeralResources: "Schema{} 8",
    },
  ],
  GetResourceIdentitySchemas: [{}, { schemas: "IdentitySchema{} 1" }],
  UpgradeResourceIdentity: [{ typeName: "string 1", rawState: "RawState 3" }, { identity: "Identity 1" }],
  ValidateProviderConfig: [{ config: "Value 1" }, { diagnostics: "Diagnostic[] 2" }],
  ValidateResourceConfig: validation,
  ValidateDataResourceConfig: validation,
  ValidateEphemeralResourceConfig: validation,
  ConfigureProvider: [{ config: "Value 2" }, { diagnostics: "Diagnostic[] 1" }],
  UpgradeResourceState: [
    { typeName: "string 1", version: "int32 2", rawState: "RawState 3" },
    { state: "Value 1", diagnostics: "Diagnostic[] 2" },
  ],
  ReadResource: [
    { typeName: "string 1", prior: "Value 2", private: "bytes 3" },
    { state: "Value 1", diagnostics: "Diagnostic[] 2", private: "bytes 3", identity: "Identity 5" },
  ],
  PlanResourceChange: [
    { typeName: "string 1", prior: "Value 2", config: "Value 4", private: "bytes 5" },
    { state: "Value 1", private: "bytes 3", diagnostics: "Diagnostic[] 4", identity: "Identity 7" },
  ],
  ApplyResourceChange: [
    { typeName: "string 1", prior: "Value 2", planned: "Value 3", config: "Value 4", private: "bytes 5" },
    { state: "Value 1", private: "bytes 2", diagnostics: "Diagnostic[] 3", identity: "Identity 5" },
  ],
  ImportResourceState: [
    { typeName: "string 1", id: "string 2", identity: "Identity 4" },
    { imported: "Imported[] 1", diagnostics: "Diagnostic[] 2" },
  ],
  MoveResourceState: [
    { sourceType: "string 2", rawState: "RawState 4", typeName: "string 5" },
    { state: "Value 1", diagnostics: "Diagnostic[] 2", private: "bytes 3", identity: "Identity 4" },
  ],
  ReadDataSource: [ofConfig, { state: "Value 1", diagnostics: "Diagnostic[] 2" }],
  OpenEphemeralResource: [ofConfig, { diagnostics: "Diagnostic[] 1", state: "Value 3" }],
  CloseEphemeralResource: [{}, {}],
  StopProvider: [{}, {}],
} satisfies Record<string, readonly [request: Fields, response: Fields]>;

export type Method = keyof typeof METHODS;

/** What those are made of. */
export const PARTS: Record<string, Fields> = {
  Value: { msgpack: "bytes 1" },
  RawState: { json: "bytes 1" },
  Diagnostic: { severity: "int32 1", summary: "string 2", detail: "string 3", attribute: "Path 4" },
  Path: { steps: "Step[] 1" },
  Step: { name: "string 1", key: "string 2", index: "int64 3" },
  Imported: { typeName: "string 1", state: "Value 2", private: "bytes 3", identity: "Identity 4" },
  Identity: { data: "Value 1" },
  IdentitySchema: { attributes: "IdentityAttribute[] 2" },
  IdentityAttribute: { name: "string 1", type: "bytes 2", isRequired: "bool 3", description: "string 5" },
  Capabilities: { planDestroy: "bool 1", isSchemaOptional: "bool 2", moveState: "bool 3" },
  Schema: { version: "int64 1", block: "Block 2" },
  NestedBlock: { name: "string 1", block: "Block 2", nesting: "int32 3" },
  Block: {
    attributes: "Attribute[] 2",
    blocks: "NestedBlock[] 3",
    description: "string 4",
    descriptionKind: "int32 5",
  },

  Attribute: {
    name: "string 1",
    type: "bytes 2",
    description: "string 3",
    required: "bool 4",
    optional: "bool 5",
    computed: "bool 6",
    sensitive: "bool 7",
    descriptionKind: "int32 8",

    writeOnly: "bool 11",
  },
};
