resource "externalsecrets_secret" "app" {
  name      = "app"
  store     = externalsecrets_store.vault.ref
  data_from = [{ extract = { key = "apps/db" } }]
  data      = { token = { key = "apps/api", property = "token" } }
}
