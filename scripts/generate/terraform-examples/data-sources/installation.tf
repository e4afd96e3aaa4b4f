data "externalsecrets_installation" "eso" {
  name      = "external-secrets"
  namespace = "external-secrets"
}
