terraform {
  required_version = ">= 1.11.0"

  required_providers {
    externalsecrets = { source = "terraform.local/local/externalsecrets", version = ">= 0.1.0" }
  }
}

variable "vault_addr" {
  type = string
}

variable "vault_token" {
  type      = string
  ephemeral = true
}

provider "externalsecrets" {
  engine      = "direct"
  owner       = "shop"
  credentials = { vault = var.vault_token }
}

resource "externalsecrets_store" "vault" {
  name      = "vault"
  namespace = "default"
  vault     = { server = var.vault_addr, path = "secret", auth = { token = { credential = "vault" } } }
}

resource "externalsecrets_secret" "db" {
  name      = "db"
  store     = externalsecrets_store.vault.ref
  data_from = [{ extract = { key = "apps/db" } }]
}

output "keys" {
  value = externalsecrets_secret.db.keys
}
