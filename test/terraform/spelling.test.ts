import { expect, it } from "vitest";
import { respelt } from "../../terraform/provider/schema/spelling.js";

it.for([
  ["a resource's field", "Set onExisting", "Set on_existing"],
  ["a field deep in a manager", "vault.caProvider is wrong", "vault.ca_provider is wrong"],
  ["the provider's field", "Raise requestTimeout", "Raise request_timeout"],
  ["a field that only Terraform has", "otherStores[0]", "other_stores[0]"],
  ["a user's text as it stands", 'key "onExisting"', 'key "onExisting"'],
  ["a word that is no attribute as it stands", "its resourceVersion", "its resourceVersion"],
])("spells %s", ([, text, expected]) => expect(respelt(text)).toBe(expected));
