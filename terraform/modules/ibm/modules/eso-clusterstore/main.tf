locals {
  has_key = var.eso_authentication == "api_key"
  network = var.service_endpoints == "private" ? "private." : ""
}

resource "externalsecrets_credentials" "api_key" {
  count = local.has_key ? 1 : 0

  name        = var.clusterstore_secret_name
  namespace   = var.eso_namespace
  values      = { apiKey = var.clusterstore_secret_apikey }
  on_existing = "adopt"
}

resource "externalsecrets_cluster_store" "this" {
  name       = var.clusterstore_name
  adopt_from = "helm ${var.clusterstore_helm_rls_name}-${local.has_key ? "apikey" : "tp"}"

  ibm = {
    service_url  = coalesce(var.addresses.secrets_manager, "https://${var.clusterstore_secrets_manager_guid}.${local.network}${var.region}.secrets-manager.appdomain.cloud")
    iam_endpoint = coalesce(var.addresses.iam, "https://${local.network}iam.cloud.ibm.com")

    auth = {
      api_key = one([for held in externalsecrets_credentials.api_key : { name = held.secret_name, key = "apiKey", namespace = held.namespace }])

      container_auth = local.has_key ? null : {
        profile             = var.clusterstore_trusted_profile_name
        token_location      = var.addresses.token_file
        service_account_ref = var.trusted_service_account
      }
    }
  }
}

removed {
  from = kubernetes_secret_v1.eso_clusterstore_secret

  lifecycle {
    destroy = false
  }
}

removed {
  from = helm_release.cluster_secret_store_apikey

  lifecycle {
    destroy = false
  }
}

removed {
  from = helm_release.cluster_secret_store_tp

  lifecycle {
    destroy = false
  }
}

# Its address before release 3.0 of IBM's module.
removed {
  from = kubernetes_secret.eso_clusterstore_secret

  lifecycle {
    destroy = false
  }
}
