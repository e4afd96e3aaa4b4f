locals {
  charts = data.externalsecrets_charts.this
}

resource "externalsecrets_namespace" "this" {
  count = var.create_namespace ? 1 : 0

  name   = var.namespace
  labels = local.charts.namespace_labels
}

# A release with a new name is checked once the old one has been uninstalled.
resource "terraform_data" "release" {
  triggers_replace = [var.release_name, var.namespace]
}

data "externalsecrets_installation" "this" {
  count = var.controller_only == true ? 0 : 1

  name      = var.release_name
  namespace = var.namespace

  depends_on = [terraform_data.release]
}

# The names and the charts come from the variables. Under depends_on the data source may be unknown in a plan. An unknown
# name would replace the release, and an unknown chart cannot be planned.
resource "helm_release" "eso" {
  name       = var.release_name
  namespace  = var.namespace
  repository = local.located.eso.repository
  chart      = local.located.eso.chart
  version    = local.located.eso.version
  values     = [local.charts.eso_release.values]
  timeout    = var.timeout

  # The CRDs outlast a release, and are then the next one's.
  take_ownership = true

  depends_on = [externalsecrets_namespace.this, terraform_data.release, data.externalsecrets_installation.this]
}

resource "helm_release" "reloader" {
  count = var.reloader == null ? 0 : 1

  name       = "${var.release_name}-reloader"
  namespace  = var.namespace
  repository = local.located.reloader.repository
  chart      = local.located.reloader.chart
  version    = local.located.reloader.version
  values     = [local.charts.reloader_release.values]
  timeout    = var.timeout

  depends_on = [externalsecrets_namespace.this]
}
