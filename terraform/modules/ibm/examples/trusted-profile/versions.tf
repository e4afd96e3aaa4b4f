terraform {
  required_version = ">= 1.11.0"

  required_providers {
    externalsecrets = {
      source  = "terraform.local/local/externalsecrets"
      version = ">= 0.1.0"
    }
    helm = {
      source  = "hashicorp/helm"
      version = ">= 3.1.0, < 4.0.0"
    }
  }
}
