variable "eso_authentication" {}
variable "region" {}
variable "sstore_secrets_manager_guid" {}
variable "sstore_namespace" {}
variable "sstore_store_name" {}
variable "sstore_secret_name" {}
variable "sstore_secret_apikey" {}
variable "sstore_helm_rls_name" {}
variable "addresses" {}

resource "kubernetes_secret_v1" "eso_secretsstore_secret" {
  count = 1

  type = "opaque"
  data = { apiKey = var.sstore_secret_apikey }

  metadata {
    name      = var.sstore_secret_name
    namespace = var.sstore_namespace
  }
}

resource "helm_release" "external_secret_store_apikey" {
  count = 1

  name      = "${var.sstore_namespace}-${var.sstore_helm_rls_name}"
  namespace = var.sstore_namespace
  chart     = "${path.module}/../../chart"

  values = [jsonencode({
    object = {
      apiVersion = "external-secrets.io/v1"
      kind       = "SecretStore"
      metadata   = { name = var.sstore_store_name }
      spec = {
        # ESO 0.16.2 would take this key to IBM's real IAM, so no controller may serve the store.
        controller = "nobody"
        provider = {
          ibm = {
            serviceUrl = var.addresses.secrets_manager
            auth       = { secretRef = { secretApiKeySecretRef = { name = var.sstore_secret_name, key = "apiKey" } } }
          }
        }
      }
    }
  })]
}
