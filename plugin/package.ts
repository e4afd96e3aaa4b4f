// The parts of Pulumi's package schema that we use. `npm run generate` writes schema.json from the zod schemas.
export const PACKAGE = "external-secrets";

export interface TypeSpec {
  type?: string;
  $ref?: string;
  items?: TypeSpec;
  additionalProperties?: TypeSpec;
  oneOf?: TypeSpec[];
  /** It cannot be an Output. */
  plain?: boolean;
}

export interface PropertySpec extends TypeSpec {
  description?: string;
  default?: unknown;
  secret?: boolean;
}

export interface ObjectSpec {
  description?: string;
  properties?: Record<string, PropertySpec>;
  required?: string[];
}

export interface ComplexTypeSpec extends ObjectSpec {
  type: string;
  enum?: { name?: string; value: string }[];
}

export interface ResourceSpec extends ObjectSpec {
  isComponent: true;
  inputProperties: Record<string, PropertySpec>;
  requiredInputs?: string[];
}

export interface PackageSchema {
  name: string;
  version: string;
  resources: Record<string, ResourceSpec>;
  types: Record<string, ComplexTypeSpec>;
}

/** Pulumi reserves the name "pulumi" for properties, so ESO's provider of that name has this one. */
export const PULUMI_ESC = "pulumiEsc";
