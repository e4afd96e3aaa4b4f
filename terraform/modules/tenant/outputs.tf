output "namespace" {
  description = "The tenant's namespace. Whatever uses this waits until it exists."
  value       = externalsecrets_tenant.this.namespace
}

output "service_account" {
  description = "The name and namespace of the tenant's service account."
  value       = { name = var.service_account, namespace = externalsecrets_tenant.this.namespace }
}

output "store" {
  description = "The `ref` of the tenant's own store, or else of the first shared one."
  value       = local.store
  sensitive   = true
}

output "secrets" {
  description = "Each Secret's name, keys and revision, by \"namespace/name\"."
  value       = externalsecrets_secret_set.this.synced
}
