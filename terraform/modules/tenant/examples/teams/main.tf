variable "teams" {
  description = "Vault has a role for each, which its service account may log in with."
  type        = set(string)
}

variable "vault" {
  description = "Vault's address, and where its Kubernetes login is mounted."
  type        = object({ server = string, mount_path = optional(string) })
}

provider "externalsecrets" {
  engine = "operator"
  owner  = "tenants"
}

module "tenant" {
  source   = "../.."
  for_each = var.teams

  name    = each.key
  users   = ["${each.key}@example.com"]
  secrets = { db = { data_from = [{ extract = { key = "${each.key}/db" } }] } }

  manager = {
    vault = {
      server = var.vault.server
      path   = "secret"
      auth = {
        kubernetes = {
          mount_path          = var.vault.mount_path
          role                = each.key
          service_account_ref = { name = "secrets", namespace = each.key }
        }
      }
    }
  }
}
