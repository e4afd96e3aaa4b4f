variable "create_namespace" {
  description = "Creates the namespace if it is missing. It stays when the operator goes, as it may hold Secrets."
  type        = bool
  default     = true
  nullable    = false
}

variable "timeout" {
  description = "How many seconds Helm waits for the pods."
  type        = number
  default     = 300
  nullable    = false

  validation {
    condition     = var.timeout > 0
    error_message = "It must be more than 0."
  }
}
