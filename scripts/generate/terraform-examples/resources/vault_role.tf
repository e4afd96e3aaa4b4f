resource "externalsecrets_vault_role" "shop" {
  name            = "shop"
  server          = var.vault_addr
  credential      = "vault"
  namespace       = "shop"
  service_account = "secrets"
  prefixes        = ["shop"]
}
