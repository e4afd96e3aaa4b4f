output "ref" {
  description = "The store, for the `store_ref` of `eso-external-secret` and the `store` of any resource."
  value       = externalsecrets_cluster_store.this.ref
  sensitive   = true
}

output "helm_release_cluster_store" {
  description = "In place of the Helm release, a list with one object that has the store's `id`, `name` and `namespace`. It can still be depended on."
  value       = [{ id = externalsecrets_cluster_store.this.id, name = externalsecrets_cluster_store.this.name, namespace = var.eso_namespace }]
}
