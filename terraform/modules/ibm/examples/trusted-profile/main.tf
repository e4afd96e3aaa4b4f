variable "instance" {
  description = "The Secrets Manager instance."
  type        = object({ guid = string, region = string })
}

variable "secret_id" {
  description = "The id of an iam_credentials secret."
  type        = string
}

variable "trusted_profile" {
  description = "A profile that may read it, and that trusts the service account external-secrets/external-secrets."
  type        = string
}

provider "helm" {}

provider "externalsecrets" {
  engine = "operator"
  owner  = "platform"
}

module "operator" {
  source = "../.."

  eso_namespace = "external-secrets"
}

module "store" {
  source = "../../modules/eso-clusterstore"

  eso_namespace                     = module.operator.namespace
  region                            = var.instance.region
  clusterstore_secrets_manager_guid = var.instance.guid
  clusterstore_trusted_profile_name = var.trusted_profile

  depends_on = [module.operator]
}

module "pull_secret" {
  source = "../../modules/eso-external-secret"

  eso_store_name            = "clustersecret-store"
  store_ref                 = module.store.ref
  sm_secret_type            = "iam_credentials"
  sm_secret_id              = var.secret_id
  es_kubernetes_namespace   = "default"
  es_kubernetes_secret_name = "registry"
  es_kubernetes_secret_type = "dockerconfigjson"
}
