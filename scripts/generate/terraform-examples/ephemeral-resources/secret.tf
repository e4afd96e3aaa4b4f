ephemeral "externalsecrets_secret" "db" {
  store     = externalsecrets_store.vault.ref
  data_from = [{ extract = { key = "apps/db" } }]
}
