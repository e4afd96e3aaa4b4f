variable "sstore_namespace" {
  description = "The namespace of the store and of the API key's Secret. It must exist."
  type        = string
}

variable "sstore_store_name" {
  description = "The store's name."
  type        = string

  validation {
    condition     = can(regex("^[a-z][-a-z0-9]*[a-z0-9]$", var.sstore_store_name))
    error_message = "Use lower-case letters, digits and '-', and begin with a letter."
  }
}

variable "region" {
  description = "The region of the Secrets Manager instance."
  type        = string
}

variable "sstore_secrets_manager_guid" {
  description = "The GUID of the Secrets Manager instance."
  type        = string
}

variable "service_endpoints" {
  description = "The network over which Secrets Manager and IAM are reached."
  type        = string
  default     = "public"

  validation {
    condition     = contains(["public", "private"], var.service_endpoints)
    error_message = "Use one of: public, private."
  }
}

variable "eso_authentication" {
  description = "How the store logs in."
  type        = string
  default     = "trusted_profile"

  validation {
    condition     = contains(["api_key", "trusted_profile"], var.eso_authentication)
    error_message = "Use one of: api_key, trusted_profile."
  }
}

variable "sstore_trusted_profile_name" {
  description = "The trusted profile to log in with."
  type        = string
  default     = null

  validation {
    condition     = var.eso_authentication != "trusted_profile" || var.sstore_trusted_profile_name != null
    error_message = "Set it, or set eso_authentication to api_key."
  }
}

variable "sstore_secret_apikey" {
  description = "The API key to log in with. It reaches no state."
  type        = string
  default     = null
  sensitive   = true
  ephemeral   = true

  validation {
    condition     = var.eso_authentication != "api_key" || var.sstore_secret_apikey != null
    error_message = "Set it, or set eso_authentication to trusted_profile."
  }
}

variable "sstore_secret_name" {
  description = "The Secret that holds the API key, under the key `apiKey`."
  type        = string
  default     = "ibm-secret"
}

variable "sstore_helm_rls_name" {
  description = "Names the Helm release of IBM's module that the store is taken over from. No release is made."
  type        = string
  default     = "external-secret-store"
}

# tflint-ignore: terraform_unused_declarations
variable "rollback_on_failure" {
  description = "Has no effect here, as there is no Helm release to roll back."
  type        = bool
  default     = true
}

variable "trusted_service_account" {
  description = "Not in IBM's module. On the direct engine, the service account that the trusted profile trusts."
  type        = object({ name = string, namespace = optional(string) })
  default     = null
}

variable "addresses" {
  description = "Not in IBM's module. Other addresses of Secrets Manager and IAM, and another file for the controller's token."
  type = object({
    secrets_manager = optional(string)
    iam             = optional(string)
    token_file      = optional(string, "/var/run/secrets/tokens/sa-token")
  })
  default  = {}
  nullable = false
}
