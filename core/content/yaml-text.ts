import { resolvePlain, yamlLibrary } from "./go/yaml-read.js";

/** YAML with sorted keys, which Kubernetes reads back as it was: to its YAML 1.1, more words are not strings. */
export function toYamlText(content: object): string {
  const { Document, Scalar, visit } = yamlLibrary();
  const document = new Document(content, { sortMapEntries: true, aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_, node) {
      const { value } = node;
      if (typeof value === "string" && (resolvePlain(value) !== undefined || value === "<<"))
        node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document.toString({ lineWidth: 0 });
}
