mock_provider "helm" {}

provider "externalsecrets" {
  owner = "test"
}

run "every_pod_is_placed" {
  command = plan

  variables {
    placement   = { node_selector = { pool = "edge" } }
    concurrency = 4
    istio       = true
    reloader    = {}
  }

  assert {
    condition = alltrue([
      for part in [
        jsondecode(helm_release.eso.values[0]),
        jsondecode(helm_release.eso.values[0]).webhook,
        jsondecode(helm_release.eso.values[0]).certController,
        jsondecode(helm_release.reloader[0].values[0]).reloader.deployment,
      ] : part.nodeSelector.pool == "edge"
    ])
    error_message = "A pod may run on any node."
  }

  assert {
    condition     = externalsecrets_namespace.this[0].labels["istio-injection"] == "enabled"
    error_message = "The namespace is not in the mesh."
  }
}

run "no_concurrency_is_refused" {
  command = plan

  variables {
    concurrency = 0
  }

  expect_failures = [var.concurrency]
}
