variable "eso_namespace" {}
variable "eso_chart_location" {}
variable "eso_chart_version" {}
variable "eso_image" {}
variable "eso_image_version" {}
variable "reloader_deployed" {}

locals {
  image = { image = { repository = var.eso_image, tag = var.eso_image_version } }

  token = {
    extraVolumeMounts = [{ name = "sa-token", mountPath = "/var/run/secrets/tokens" }]
    extraVolumes = [{
      name      = "sa-token"
      projected = { defaultMode = 420, sources = [{ serviceAccountToken = { path = "sa-token", expirationSeconds = 3600, audience = "iam" } }] }
    }]
  }
}

module "eso_namespace" {
  source = "./modules/namespace"
  count  = 1

  name = var.eso_namespace
}

resource "helm_release" "external_secrets_operator" {
  name       = "external-secrets"
  namespace  = var.eso_namespace
  repository = var.eso_chart_location
  chart      = "external-secrets"
  version    = var.eso_chart_version

  values = [jsonencode(merge(local.image, local.token, {
    installCRDs    = true
    crds           = { annotations = {} }
    serviceAccount = { name = "external-secrets" }
    concurrent     = 1
    webhook        = merge(local.image, local.token)
    certController = local.image
  }))]

  depends_on = [module.eso_namespace]
}
