resource "externalsecrets_cluster_store" "shared" {
  name       = "shared"
  conditions = [{ namespace_selector = { match_labels = { team = "shop" } } }]
  vault      = { server = var.vault_addr, path = "secret", auth = { token = { credential = "vault" } } }
}
