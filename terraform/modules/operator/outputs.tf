output "namespace" {
  description = "Where ESO runs. Whatever uses this waits until it is installed."
  value       = helm_release.eso.namespace
}

output "service_account_name" {
  description = "The controller's service account."
  value       = helm_release.eso.name
}
