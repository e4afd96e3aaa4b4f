variable "eso_namespace" {
  description = "The namespace to create for ESO and Reloader. It stays after `destroy`."
  type        = string
  default     = null

  validation {
    condition     = var.eso_namespace != null || var.existing_eso_namespace != null
    error_message = "Set eso_namespace or existing_eso_namespace."
  }
}

variable "existing_eso_namespace" {
  description = "A namespace that exists, in place of `eso_namespace`."
  type        = string
  default     = null
}

variable "eso_cluster_nodes_configuration" {
  description = "A node label and a toleration for ESO's three pods. They do not apply to Reloader."
  type = object({
    nodeSelector = object({ label = string, value = string })
    tolerations  = object({ key = string, operator = string, value = string, effect = string })
  })
  default = null
}

variable "eso_pod_configuration" {
  description = "Annotations and labels for each of ESO's three pods."
  type = object({
    annotations = optional(object({
      external_secrets                 = optional(map(string), {})
      external_secrets_cert_controller = optional(map(string), {})
      external_secrets_webhook         = optional(map(string), {})
    }), {})
    labels = optional(object({
      external_secrets                 = optional(map(string), {})
      external_secrets_cert_controller = optional(map(string), {})
      external_secrets_webhook         = optional(map(string), {})
    }), {})
  })
  default = {}
}

variable "eso_enroll_in_servicemesh" {
  description = "Gives ESO's pods an Istio sidecar."
  type        = bool
  default     = false
}

variable "eso_image" {
  description = "The repository of ESO's image."
  type        = string
  default     = "ghcr.io/external-secrets/external-secrets"
  nullable    = false
}

variable "eso_image_version" {
  description = "The tag of ESO's image, with or without a digest."
  type        = string
  default     = "v2.7.0-ubi@sha256:22735b14bb4fd82c39ad784c22f88657676bd4af22fc1b75c5a11dacc737a740"
  nullable    = false

  validation {
    condition     = can(regex("^v[0-9]+\\.[0-9]+\\.[0-9]+(-\\w+)?(@sha256:\\w+)?$", var.eso_image_version))
    error_message = "Write it as v1.2.3, which a suffix such as -ubi and a digest may follow."
  }
}

variable "eso_chart_location" {
  description = "The repository of ESO's chart."
  type        = string
  default     = "https://charts.external-secrets.io"
  nullable    = false
}

variable "eso_chart_version" {
  description = "The version of ESO's chart."
  type        = string
  default     = "2.7.0"
  nullable    = false
}

variable "concurrent_reconciles" {
  description = "How many ExternalSecrets the controller syncs at once."
  type        = number
  default     = 1
  nullable    = false
}

variable "eso_image_pull_secrets" {
  description = "The pull secrets of ESO's pods, which must exist in its namespace."
  type        = list(string)
  default     = []
  nullable    = false
}

variable "reloader_deployed" {
  description = "Also installs Reloader."
  type        = bool
  default     = true
}

variable "reloader_reload_strategy" {
  description = "What Reloader edits to roll a workload."
  type        = string
  default     = "annotations"

  validation {
    condition     = contains(["env-vars", "annotations"], var.reloader_reload_strategy)
    error_message = "Use one of: env-vars, annotations."
  }
}

variable "reloader_namespaces_to_ignore" {
  description = "Becomes the chart's value `reloader.namespacesToIgnore`."
  type        = string
  default     = null
}

variable "reloader_resources_to_ignore" {
  description = "Becomes the chart's value `reloader.resourcesToIgnore`."
  type        = string
  default     = null
}

variable "reloader_namespaces_selector" {
  description = "Any text turns `watchGlobally` off. As in IBM's module, the selector itself does not reach the chart."
  type        = string
  default     = null
}

variable "reloader_resource_label_selector" {
  description = "Any text turns `watchGlobally` off. As in IBM's module, the selector itself does not reach the chart."
  type        = string
  default     = null
}

variable "reloader_ignore_secrets" {
  description = "Reloader does not watch Secrets."
  type        = bool
  default     = false
}

variable "reloader_ignore_configmaps" {
  description = "Reloader does not watch ConfigMaps."
  type        = bool
  default     = false
}

variable "reloader_is_openshift" {
  description = "Lets OpenShift choose the user of Reloader's pod, and also rolls its DeploymentConfigs."
  type        = bool
  default     = true
}

variable "reloader_is_argo_rollouts" {
  description = "Also rolls Argo Rollouts."
  type        = bool
  default     = false
}

variable "reloader_reload_on_create" {
  description = "Rolls a workload when its Secret is created, too."
  type        = bool
  default     = true
}

variable "reloader_sync_after_restart" {
  description = "With `reloader_reload_on_create`, rolls the workloads when Reloader itself restarts."
  type        = bool
  default     = true
}

variable "reloader_pod_monitor_metrics" {
  description = "Adds a PodMonitor for the Prometheus operator."
  type        = bool
  default     = false
}

variable "reloader_log_format" {
  description = "The format of Reloader's log."
  type        = string
  default     = "text"

  validation {
    condition     = contains(["json", "text"], var.reloader_log_format)
    error_message = "Use one of: json, text."
  }
}

variable "reloader_custom_values" {
  description = "Further values for Reloader's chart, as YAML. The other variables win over them."
  type        = string
  default     = null
}

variable "reloader_image" {
  description = "The repository of Reloader's image."
  type        = string
  default     = "ghcr.io/stakater/reloader"
  nullable    = false
}

variable "reloader_image_version" {
  description = "The tag of Reloader's image, with or without a digest."
  type        = string
  default     = "v1.4.19-ubi@sha256:19b44d99e04ff043f6c1b0c0c7bbc2622af23f9650fca65632b0c76b1c0a4245"
  nullable    = false

  validation {
    condition     = can(regex("^v[0-9]+\\.[0-9]+\\.[0-9]+(-\\w+)?(@sha256:\\w+)?$", var.reloader_image_version))
    error_message = "Write it as v1.2.3, which a suffix such as -ubi and a digest may follow."
  }
}

variable "reloader_chart_location" {
  description = "The repository of Reloader's chart."
  type        = string
  default     = "https://stakater.github.io/stakater-charts"
  nullable    = false
}

variable "reloader_chart_version" {
  description = "The version of Reloader's chart."
  type        = string
  default     = "2.2.14"
  nullable    = false
}

variable "reloader_image_pull_secrets" {
  description = "The pull secrets of Reloader's pod, which must exist in its namespace."
  type        = list(string)
  default     = []
  nullable    = false
}

variable "rollback_on_failure" {
  description = "Has Helm undo an install or an upgrade that fails."
  type        = bool
  default     = false
}
