locals {
  store = var.manager == null ? try(var.shared_stores[0], null) : one(externalsecrets_store.this[*].ref)
}

resource "externalsecrets_secret_set" "this" {
  namespace   = externalsecrets_tenant.this.namespace
  store       = local.store
  secrets     = var.secrets
  on_existing = var.on_existing
  adopt_from  = var.adopt_from
}
