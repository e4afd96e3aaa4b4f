resource "externalsecrets_secret_set" "services" {
  store   = externalsecrets_store.vault.ref
  secrets = { for name in ["orders", "billing"] : name => { data_from = [{ extract = { key = "apps/${name}" } }] } }
}
