resource "externalsecrets_namespace" "eso" {
  name = "external-secrets"
}
