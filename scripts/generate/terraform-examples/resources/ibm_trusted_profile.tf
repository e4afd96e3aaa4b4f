resource "externalsecrets_ibm_trusted_profile" "shop" {
  name            = "shop"
  cluster_crn     = var.cluster_crn
  instance_id     = var.instance_id
  namespace       = "shop"
  service_account = "secrets"
}

variable "cluster_crn" {
  type = string
}

variable "instance_id" {
  type = string
}
