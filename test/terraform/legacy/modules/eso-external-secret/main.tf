variable "eso_store_name" {}
variable "sm_secret_type" {}
variable "sm_secret_id" {}
variable "es_kubernetes_namespace" {}
variable "es_kubernetes_secret_name" {}
variable "es_kubernetes_secret_type" {}
variable "es_kubernetes_secret_data_key" {}
variable "es_helm_rls_name" {}

resource "helm_release" "kubernetes_secret" {
  count = 1

  name      = "${var.es_kubernetes_namespace}-${var.es_helm_rls_name}"
  namespace = var.es_kubernetes_namespace
  chart     = "${path.module}/../../chart"

  values = [jsonencode({
    object = {
      apiVersion = "external-secrets.io/v1"
      kind       = "ExternalSecret"
      metadata   = { name = var.es_kubernetes_secret_name }
      spec = {
        secretStoreRef = { name = var.eso_store_name, kind = "ClusterSecretStore" }
        data           = [{ secretKey = "read", remoteRef = { key = var.sm_secret_id } }]
        target         = { template = { type = "Opaque", data = { (var.es_kubernetes_secret_data_key) = "{{ .read }}" } } }
      }
    }
  })]
}
