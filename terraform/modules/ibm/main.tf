# The pods must come out as under IBM's module, or moving in would roll them. So the mesh and the token are spelt out
# here, where the module "operator" has `istio` and `trusted_profile_token`.
locals {
  namespace = coalesce(var.eso_namespace, var.existing_eso_namespace)
  nodes     = var.eso_cluster_nodes_configuration
  in_mesh   = var.eso_enroll_in_servicemesh == true
  image     = split("@", var.eso_image_version)

  mesh_annotations = { "sidecar.istio.io/inject" = "true", "sidecar.istio.io/rewriteAppHTTPProbers" = "true" }
  mesh_variable    = { name = "KUBERNETES_SERVICE_HOST", value = "kubernetes.default.svc.cluster.local" }
  token            = { path = "sa-token", audience = "iam", expirationSeconds = 3600 }

  with_token = {
    extra_volumes       = [jsonencode({ name = "sa-token", projected = { sources = [{ serviceAccountToken = local.token }] } })]
    extra_volume_mounts = [jsonencode({ name = "sa-token", mountPath = "/var/run/secrets/tokens" })]
  }

  pods = {
    for part, annotations in var.eso_pod_configuration.annotations : part => {
      pod_annotations = merge(annotations, local.in_mesh ? local.mesh_annotations : {})
      pod_labels      = merge(local.in_mesh ? { app = "external-secrets-operator" } : {}, var.eso_pod_configuration.labels[part])
      extra_env       = local.in_mesh ? [jsonencode(local.mesh_variable)] : null

      image = {
        repository   = var.eso_image
        tag          = local.image[0]
        digest       = try(local.image[1], null)
        pull_secrets = var.eso_image_pull_secrets
      }

      placement = local.nodes == null ? null : {
        node_selector = { (local.nodes.nodeSelector.label) = local.nodes.nodeSelector.value }
        tolerations   = [{ for field in ["key", "operator", "value", "effect"] : field => try(coalesce(local.nodes.tolerations[field]), null) }]
      }
    }
  }

  ignored = { namespacesToIgnore = var.reloader_namespaces_to_ignore, resourcesToIgnore = var.reloader_resources_to_ignore }
}

data "externalsecrets_charts" "this" {
  namespace       = local.namespace
  concurrency     = var.concurrent_reconciles
  controller      = merge(local.pods.external_secrets, local.with_token)
  webhook         = merge(local.pods.external_secrets_webhook, local.with_token)
  cert_controller = local.pods.external_secrets_cert_controller

  reloader = {
    image              = { repository = var.reloader_image, pull_secrets = length(var.reloader_image_pull_secrets) > 0 ? var.reloader_image_pull_secrets : null }
    reload_strategy    = var.reloader_reload_strategy
    watch_globally     = var.reloader_namespaces_selector == null && var.reloader_resource_label_selector == null
    ignore_secrets     = var.reloader_ignore_secrets
    ignore_config_maps = var.reloader_ignore_configmaps
    is_openshift       = var.reloader_is_openshift
    is_argo_rollouts   = var.reloader_is_argo_rollouts
    reload_on_create   = var.reloader_reload_on_create
    sync_after_restart = var.reloader_sync_after_restart
    pod_monitor        = var.reloader_pod_monitor_metrics
    log_format         = var.reloader_log_format

    values = jsonencode({
      image    = { tag = var.reloader_image_version }
      reloader = { for name, value in local.ignored : name => value if value != null }
    })
  }
}

resource "externalsecrets_namespace" "this" {
  count = var.eso_namespace == null ? 0 : 1

  name = var.eso_namespace
}

# The two releases have the addresses that they have in IBM's module, and so are upgraded in place.
resource "helm_release" "external_secrets_operator" {
  name       = "external-secrets"
  namespace  = local.namespace
  repository = var.eso_chart_location
  chart      = "external-secrets"
  version    = var.eso_chart_version
  values     = [data.externalsecrets_charts.this.eso_release.values]
  atomic     = var.rollback_on_failure

  depends_on = [externalsecrets_namespace.this]
}

resource "helm_release" "pod_reloader" {
  count = var.reloader_deployed == true ? 1 : 0

  name       = "reloader"
  namespace  = local.namespace
  repository = var.reloader_chart_location
  chart      = "reloader"
  version    = var.reloader_chart_version
  values     = compact([var.reloader_custom_values, data.externalsecrets_charts.this.reloader_release.values])
  atomic     = var.rollback_on_failure

  depends_on = [externalsecrets_namespace.this]
}

removed {
  from = module.eso_namespace

  lifecycle {
    destroy = false
  }
}
