variable "es_kubernetes_namespace" {
  description = "The Secret's namespace."
  type        = string
}

variable "es_kubernetes_secret_name" {
  description = "The name of the Secret and of its ExternalSecret."
  type        = string
}

variable "es_kubernetes_secret_type" {
  description = "The Secret's type."
  type        = string

  validation {
    condition     = contains(["opaque", "dockerconfigjson", "tls", ""], var.es_kubernetes_secret_type)
    error_message = "Use one of: opaque, dockerconfigjson, tls, \"\"."
  }

  validation {
    condition     = var.sm_secret_type != "kv" || var.es_kubernetes_secret_type == "opaque"
    error_message = "A kv secret can only become an opaque Secret."
  }

  validation {
    condition     = !contains(["arbitrary", "iam_credentials", "trusted_profile", "username_password"], var.sm_secret_type) || contains(["opaque", "dockerconfigjson"], var.es_kubernetes_secret_type)
    error_message = "This type of secret can only become an opaque or a dockerconfigjson Secret."
  }
}

variable "es_kubernetes_secret_data_key" {
  description = "The Secret's one key, for a secret that is a single value."
  type        = string
  default     = null

  validation {
    condition     = var.es_kubernetes_secret_data_key != null || !((contains(["arbitrary", "iam_credentials", "trusted_profile"], var.sm_secret_type) && var.es_kubernetes_secret_type == "opaque") || (var.sm_secret_type == "service_credentials" && length(var.sm_service_credentials_mappings) == 0))
    error_message = "This secret is a single value, so name the Secret's key."
  }
}

variable "es_refresh_interval" {
  description = "How often ESO reads the secret again."
  type        = string
  default     = "1h"

  validation {
    condition     = can(regex("^[1-9][0-9]?[smh]$", var.es_refresh_interval))
    error_message = "Write a number from 1 to 99, and then s, m or h."
  }
}

variable "eso_store_name" {
  description = "The store to read from."
  type        = string
}

variable "eso_store_scope" {
  description = "Whether that is a ClusterSecretStore or a SecretStore."
  type        = string
  default     = "cluster"

  validation {
    condition     = contains(["cluster", "namespace"], var.eso_store_scope)
    error_message = "Use one of: cluster, namespace."
  }
}

variable "store_ref" {
  description = "Not in IBM's module. The output `ref` of the store's module. The direct engine needs it, as it keeps no store in the cluster."
  type        = string
  default     = null
}

variable "sm_secret_type" {
  description = "The type of the secret in Secrets Manager. An empty text makes nothing."
  type        = string

  validation {
    condition     = contains(["iam_credentials", "username_password", "trusted_profile", "arbitrary", "service_credentials", "imported_cert", "public_cert", "private_cert", "kv", ""], var.sm_secret_type)
    error_message = "Use one of: iam_credentials, username_password, trusted_profile, arbitrary, service_credentials, imported_cert, public_cert, private_cert, kv, \"\"."
  }
}

variable "sm_secret_id" {
  description = "The secret's id. It may be null only with a chain of registries."
  type        = string

  validation {
    condition     = var.sm_secret_id != null || length(var.es_container_registry_secrets_chain) > 0
    error_message = "Set it, or give es_container_registry_secrets_chain."
  }
}

variable "sm_kv_keyid" {
  description = "The one key of a kv secret to read. It becomes the key `secret`, which otherwise holds the whole JSON."
  type        = string
  default     = null
}

variable "sm_kv_keypath" {
  description = "A path into a kv secret, in place of `sm_kv_keyid`."
  type        = string
  default     = null

  validation {
    condition     = var.sm_secret_type != "kv" || var.sm_kv_keypath == null || var.sm_kv_keyid == null
    error_message = "Set only one of sm_kv_keyid and sm_kv_keypath."
  }
}

variable "sm_certificate_has_intermediate" {
  description = "Whether a public or imported certificate has an intermediate one."
  type        = bool
  default     = true
}

variable "sm_certificate_bundle" {
  description = "Whether the certificate holds its intermediate already. If not, that is appended."
  type        = bool
  default     = true
}

variable "sm_service_credentials_mappings" {
  description = "Each key of the Secret, and the template expression that gives it from `.credentials`, which is the JSON."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "es_container_registry" {
  description = "The registry of a dockerconfigjson."
  type        = string
  default     = "us.icr.io"

  validation {
    condition     = !strcontains(jsonencode(var.es_container_registry), "{{")
    error_message = "It may not hold \"{{\", which ESO would take for a template."
  }
}

variable "es_container_registry_email" {
  description = "An address to record in a dockerconfigjson."
  type        = string
  default     = null

  validation {
    condition     = !strcontains(jsonencode(var.es_container_registry_email), "{{")
    error_message = "It may not hold \"{{\", which ESO would take for a template."
  }
}

variable "es_container_registry_secrets_chain" {
  description = "Several registries in one dockerconfigjson, each with an iam_credentials secret."
  type = list(object({
    es_container_registry       = string
    sm_secret_id                = string
    es_container_registry_email = optional(string)
    trusted_profile             = optional(string)
  }))
  default  = []
  nullable = false

  validation {
    condition     = length(var.es_container_registry_secrets_chain) == 0 || (var.es_kubernetes_secret_type == "dockerconfigjson" && contains(["iam_credentials", "trusted_profile"], var.sm_secret_type))
    error_message = "A chain needs the Secret type dockerconfigjson, and the secret type iam_credentials or trusted_profile."
  }

  validation {
    condition     = !strcontains(jsonencode(var.es_container_registry_secrets_chain), "{{")
    error_message = "It may not hold \"{{\", which ESO would take for a template."
  }
}

variable "reloader_watching" {
  description = "Annotates the Secret for Reloader."
  type        = bool
  default     = false
}

variable "es_helm_rls_name" {
  description = "Names the Helm release of IBM's module that the ExternalSecret is taken over from. No release is made."
  type        = string
  default     = ""
}

# tflint-ignore: terraform_unused_declarations
variable "es_helm_rls_namespace" {
  description = "Has no effect here, as the ExternalSecret itself tells its release's namespace."
  type        = string
  default     = null
}

# tflint-ignore: terraform_unused_declarations
variable "rollback_on_failure" {
  description = "Has no effect here, as there is no Helm release to roll back."
  type        = bool
  default     = true
}
