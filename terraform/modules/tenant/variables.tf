variable "name" {
  description = "The tenant's name, which is that of its own store."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$", var.name))
    error_message = "Use up to 63 lower-case letters, digits and '-'."
  }
}

variable "namespace" {
  description = "The tenant's namespace. Default: its name."
  type        = string
  default     = null
}

variable "manager" {
  description = "The tenant's own secret manager and login, as `externalsecrets_store` takes it, such as `{ vault = { ... } }`."
  type        = any
  default     = null

  validation {
    condition     = var.manager == null ? true : length(keys(var.manager)) == 1
    error_message = "Name exactly one secret manager."
  }
}

variable "secrets" {
  description = "The tenant's Secrets by name, as `externalsecrets_secret_set` takes them. They read from its own store, or else from the first shared one."
  type        = any
  default     = {}
  nullable    = false
}


variable "credentials" {
  description = "Credentials by name, for `credential` in `manager`. They reach no state, and work only on the operator engine."
  type        = map(string)
  default     = null
  ephemeral   = true
  sensitive   = true
}
