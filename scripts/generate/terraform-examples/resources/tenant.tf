resource "externalsecrets_tenant" "billing" {
  namespace     = "billing"
  groups        = ["billing-developers"]
  shared_stores = [externalsecrets_cluster_store.shared.ref]
}
