resource "externalsecrets_credentials" "vault" {
  name      = "vault-login"
  namespace = "shop"
  values    = { token = var.vault_token }
}
