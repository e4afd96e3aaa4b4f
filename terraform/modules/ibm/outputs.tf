output "namespace" {
  description = "Where ESO runs. Whatever uses this waits until it is installed."
  value       = helm_release.external_secrets_operator.namespace
}
