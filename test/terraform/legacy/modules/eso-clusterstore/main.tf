variable "eso_namespace" {}
variable "region" {}
variable "clusterstore_secrets_manager_guid" {}
variable "clusterstore_trusted_profile_name" {}
variable "addresses" {}

resource "helm_release" "cluster_secret_store_tp" {
  count = 1

  name      = "cluster-secret-store-tp"
  namespace = var.eso_namespace
  chart     = "${path.module}/../../chart"

  values = [jsonencode({
    object = {
      apiVersion = "external-secrets.io/v1"
      kind       = "ClusterSecretStore"
      metadata   = { name = "clustersecret-store" }
      spec = {
        provider = {
          ibm = {
            serviceUrl = var.addresses.secrets_manager
            auth       = { containerAuth = { profile = var.clusterstore_trusted_profile_name, iamEndpoint = var.addresses.iam, tokenLocation = var.addresses.token_file } }
          }
        }
      }
    }
  })]
}
