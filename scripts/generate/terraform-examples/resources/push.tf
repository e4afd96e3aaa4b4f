resource "externalsecrets_push" "copy" {
  name   = "copy"
  store  = externalsecrets_store.vault.ref
  secret = externalsecrets_secret.db.secret_name
  key    = "backups/db"
}
