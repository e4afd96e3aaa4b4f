locals {
  type  = var.sm_secret_type
  chain = var.es_container_registry_secrets_chain

  layout = (
    length(local.chain) > 0 ? "chain" :
    endswith(local.type, "_cert") ? "certificate" :
    contains(["username_password", "service_credentials", "kv"], local.type) ? local.type : "single"
  )

  is_registry      = var.es_kubernetes_secret_type == "dockerconfigjson"
  has_intermediate = local.type != "private_cert" && var.sm_certificate_has_intermediate == true && var.sm_certificate_bundle == false

  # An arbitrary secret is read by its id alone.
  key = join("/", compact([contains(["arbitrary", "trusted_profile"], local.type) ? "" : local.type, var.sm_secret_id]))

  # For each layout: the templates' inputs, and the property of the secret that each one reads.
  properties = {
    single              = { value = null }
    kv                  = { value = try(coalesce(var.sm_kv_keyid, var.sm_kv_keypath), null) }
    service_credentials = { credentials = null }
    username_password   = { username = "username", password = "password" }
    certificate         = { for name in concat(["certificate", "private_key"], local.has_intermediate ? ["intermediate"] : []) : name => name }
    chain               = {}
  }

  data = merge(
    { for name, property in local.properties[local.layout] : name => { key = local.key, property = property } },
    { for index, link in local.chain : "key_${index}" => { key = "iam_credentials/${link.sm_secret_id}", property = null } },
  )

  login = merge(
    local.layout == "single" ? { username = "iamapikey", password = "{{ .value }}" } : { username = "{{ .username }}", password = "{{ .password }}" },
    var.es_container_registry_email == null ? {} : { email = var.es_container_registry_email },
  )

  chained_logins = {
    for index, link in local.chain : link.es_container_registry => merge(
      { username = local.type == "trusted_profile" ? coalesce(link.trusted_profile, "iamapikey") : "iamapikey", password = "{{ .key_${index} }}" },
      { for email in compact([link.es_container_registry_email]) : "email" => email },
      { for email in compact([link.es_container_registry_email]) : "username" => "iamapikey" },
    )
  }

  registry = { ".dockerconfigjson" = jsonencode({ auths = { (var.es_container_registry) = local.login } }) }
  data_key = coalesce(var.es_kubernetes_secret_data_key, "unused")
  mappings = length(var.sm_service_credentials_mappings) > 0 ? var.sm_service_credentials_mappings : tomap({ (local.data_key) = ".credentials" })

  templates = {
    single              = local.is_registry ? tomap(local.registry) : { (local.data_key) = "{{ .value }}" }
    kv                  = { secret = "{{ .value }}" }
    service_credentials = { for name, expression in local.mappings : name => "{{ ${expression} }}" }
    username_password   = local.is_registry ? tomap(local.registry) : { username = "{{ .username }}", password = "{{ .password }}" }
    certificate         = { "tls.crt" = "{{ .certificate }}${local.has_intermediate ? "\n{{ .intermediate }}" : ""}", "tls.key" = "{{ .private_key }}" }
    chain               = { ".dockerconfigjson" = jsonencode({ auths = local.chained_logins }) }
  }
}

# The ref of a store that is known by name alone. The data source would fail for one that the same apply creates.
locals {
  named_store = "store:${jsonencode(var.eso_store_scope == "namespace"
    ? tomap({ kind = "SecretStore", name = var.eso_store_name, namespace = var.es_kubernetes_namespace })
    : tomap({ kind = "ClusterSecretStore", name = var.eso_store_name })
  )}"
}

resource "externalsecrets_secret" "this" {
  count = local.type == "" ? 0 : 1

  name             = var.es_kubernetes_secret_name
  namespace        = var.es_kubernetes_namespace
  store            = coalesce(var.store_ref, local.named_store)
  refresh_interval = var.es_refresh_interval
  reload           = var.reloader_watching
  adopt_from       = "helm ${substr("${var.es_kubernetes_namespace}-${var.es_helm_rls_name}", 0, 52)}"
  data             = local.data

  template = {
    type = contains(["dockerconfigjson", "tls"], var.es_kubernetes_secret_type) ? "kubernetes.io/${var.es_kubernetes_secret_type}" : "Opaque"
    data = local.templates[local.layout]
  }
}

removed {
  from = helm_release.kubernetes_secret

  lifecycle {
    destroy = false
  }
}

removed {
  from = helm_release.kubernetes_secret_chain_list

  lifecycle {
    destroy = false
  }
}

removed {
  from = helm_release.kubernetes_secret_user_pw

  lifecycle {
    destroy = false
  }
}

removed {
  from = helm_release.kubernetes_secret_certificate

  lifecycle {
    destroy = false
  }
}

removed {
  from = helm_release.kubernetes_secret_kv_key

  lifecycle {
    destroy = false
  }
}

removed {
  from = helm_release.kubernetes_secret_kv_all

  lifecycle {
    destroy = false
  }
}

removed {
  from = helm_release.kubernetes_secret_service_credentials

  lifecycle {
    destroy = false
  }
}
