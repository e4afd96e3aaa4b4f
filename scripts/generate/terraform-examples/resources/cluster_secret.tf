resource "externalsecrets_cluster_secret" "api" {
  name               = "api"
  store              = externalsecrets_cluster_store.shared.ref
  namespace_selector = { match_labels = { team = "shop" } }
  data_from          = [{ extract = { key = "apps/api" } }]
}
