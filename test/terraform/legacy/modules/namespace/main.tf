variable "name" {}

resource "kubernetes_namespace_v1" "this" {
  metadata {
    name = var.name
  }
}
