variable "instance" {
  description = "The Secrets Manager instance."
  type        = object({ guid = string, region = string })
}

variable "secret_id" {
  description = "The id of an arbitrary secret."
  type        = string
}

variable "api_key" {
  description = "An API key that may read it."
  type        = string
  ephemeral   = true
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
  source = "../../modules/eso-secretstore"

  eso_authentication          = "api_key"
  region                      = var.instance.region
  sstore_secrets_manager_guid = var.instance.guid
  sstore_namespace            = "default"
  sstore_store_name           = "ibm"
  sstore_secret_apikey        = var.api_key

  depends_on = [module.operator]
}

module "db" {
  source = "../../modules/eso-external-secret"

  eso_store_scope               = "namespace"
  eso_store_name                = "ibm"
  store_ref                     = module.store.ref
  sm_secret_type                = "arbitrary"
  sm_secret_id                  = var.secret_id
  es_kubernetes_namespace       = "default"
  es_kubernetes_secret_name     = "db"
  es_kubernetes_secret_type     = "opaque"
  es_kubernetes_secret_data_key = "password"
}
