variable "vault_addr" {
  description = "Vault's address."
  type        = string
}

variable "vault_token" {
  description = "A token that may read secret/apps/db."
  type        = string
  ephemeral   = true
}

variable "charts" {
  description = "Mirrors of the two charts, and further values for that of ESO."
  type        = object({ eso = optional(string), reloader = optional(string), values = optional(string) })
  default     = {}
}

provider "helm" {}

provider "externalsecrets" {
  engine = "operator"
  owner  = "platform"
}

module "operator" {
  source = "../.."

  release_name = "eso"
  chart        = { source = var.charts.eso }
  values       = var.charts.values
  reloader     = { chart = { source = var.charts.reloader } }

  placement = {
    node_selector = { pool = "edge" }
    tolerations   = [{ key = "dedicated", operator = "Equal", value = "edge", effect = "NoExecute" }]
  }
}

resource "externalsecrets_cluster_store" "vault" {
  name  = "vault"
  vault = { server = var.vault_addr, path = "secret", auth = { token = { credential = "vault" } } }

  credentials = { vault = var.vault_token }

  depends_on = [module.operator]
}

resource "externalsecrets_secret" "db" {
  name      = "db"
  namespace = "default"
  store     = externalsecrets_cluster_store.vault.ref
  data_from = [{ extract = { key = "apps/db" } }]
  reload    = true
}
