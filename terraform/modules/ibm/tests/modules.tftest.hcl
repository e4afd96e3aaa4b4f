mock_provider "helm" {}

provider "externalsecrets" {
  owner = "test"
}

run "eso_is_placed_and_reloader_is_not" {
  command = plan

  variables {
    eso_namespace = "module-test"

    eso_cluster_nodes_configuration = {
      nodeSelector = { label = "pool", value = "edge" }
      tolerations  = { key = "dedicated", operator = "Exists", value = "", effect = "NoExecute" }
    }
  }

  assert {
    condition     = jsondecode(helm_release.external_secrets_operator.values[0]).certController.nodeSelector.pool == "edge"
    error_message = "The cert controller may run on any node."
  }

  assert {
    condition     = !strcontains(helm_release.pod_reloader[0].values[0], "edge")
    error_message = "Reloader would move to other nodes."
  }
}

run "a_private_store_uses_both_private_addresses" {
  command = plan

  module {
    source = "./modules/eso-clusterstore"
  }

  variables {
    eso_namespace                     = "module-test"
    region                            = "eu-de"
    service_endpoints                 = "private"
    clusterstore_secrets_manager_guid = "guid"
    clusterstore_trusted_profile_name = "eso"
    trusted_service_account           = { name = "eso", namespace = "module-test" }
  }

  assert {
    condition     = externalsecrets_cluster_store.this.ibm.service_url == "https://guid.private.eu-de.secrets-manager.appdomain.cloud"
    error_message = "Secrets Manager is reached over the public network."
  }

  assert {
    condition     = externalsecrets_cluster_store.this.ibm.iam_endpoint == "https://private.iam.cloud.ibm.com"
    error_message = "IAM is reached over the public network."
  }
}
