data "externalsecrets_manifests" "shop" {
  stores = {
    vault = {
      namespace = "shop"
      vault     = { server = var.vault_addr, path = "secret", auth = { kubernetes = { role = "shop" } } }
    }
  }
  secrets = { db = { store = "vault", data_from = [{ extract = { key = "shop/db" } }] } }
}
