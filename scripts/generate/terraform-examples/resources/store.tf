resource "externalsecrets_store" "shop" {
  name      = "shop"
  namespace = "shop"
  vault     = { server = var.vault_addr, path = "secret", auth = { token = { credential = "vault" } } }
}
