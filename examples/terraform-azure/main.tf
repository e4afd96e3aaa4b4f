# A tenant that reads Azure Key Vault with no key, through workload identity.
variable "cluster" {
  description = "The OIDC issuer of the AKS cluster, and where to keep the identity."
  type        = object({ issuer = string, resource_group = string, location = string })
}

variable "key_vault" {
  description = "The vault's resource id and address."
  type        = object({ id = string, url = string })
}

provider "azurerm" {
  features {}
}

provider "externalsecrets" {
  engine = "operator"
  owner  = "shop"
}

resource "azurerm_user_assigned_identity" "shop" {
  name                = "shop-secrets"
  resource_group_name = var.cluster.resource_group
  location            = var.cluster.location
}

resource "azurerm_federated_identity_credential" "shop" {
  name                      = "shop-secrets"
  user_assigned_identity_id = azurerm_user_assigned_identity.shop.id
  issuer                    = var.cluster.issuer
  subject                   = "system:serviceaccount:shop:secrets"
  audience                  = ["api://AzureADTokenExchange"]
}

resource "azurerm_role_assignment" "read" {
  scope                = "${var.key_vault.id}/secrets/shop-db"
  role_definition_name = "Key Vault Secrets User"
  principal_id         = azurerm_user_assigned_identity.shop.principal_id
}

module "shop" {
  source = "../../terraform/modules/tenant"

  name    = "shop"
  secrets = { db = { data_from = [{ extract = { key = "shop-db" } }] } }

  service_account_annotations = {
    "azure.workload.identity/client-id" = azurerm_user_assigned_identity.shop.client_id
    "azure.workload.identity/tenant-id" = azurerm_user_assigned_identity.shop.tenant_id
  }

  manager = {
    azurekv = { vault_url = var.key_vault.url, auth = { workload_identity = { service_account_ref = { name = "secrets" } } } }
  }

  depends_on = [azurerm_federated_identity_credential.shop, azurerm_role_assignment.read]
}
