resource "externalsecrets_cluster_push" "ca" {
  name               = "ca"
  store              = externalsecrets_cluster_store.shared.ref
  namespace_selector = { match_labels = { issuer = "true" } }
  secret             = "ca"
  key                = "certs/ca"
}
