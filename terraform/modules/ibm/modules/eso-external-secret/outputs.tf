output "secret_name" {
  description = "The Secret's name. Whatever uses this waits until it is synced."
  value       = one(externalsecrets_secret.this[*].secret_name)
}

output "revision" {
  description = "Changes when the Secret's content does."
  value       = one(externalsecrets_secret.this[*].revision)
}
