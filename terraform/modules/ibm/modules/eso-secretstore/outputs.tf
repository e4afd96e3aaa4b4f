output "ref" {
  description = "The store, for the `store_ref` of `eso-external-secret` and the `store` of any resource."
  value       = externalsecrets_store.this.ref
  sensitive   = true
}

output "helm_release_secret_store" {
  description = "In place of the Helm release, a list with one object that has the store's `id`, `name` and `namespace`. It can still be depended on."
  value       = [{ id = externalsecrets_store.this.id, name = externalsecrets_store.this.name, namespace = var.sstore_namespace }]
}
