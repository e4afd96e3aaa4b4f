terraform {
  required_version = ">= 1.11.0"

  required_providers {
    externalsecrets = {
      source  = "terraform.local/local/externalsecrets"
      version = ">= 0.1.0"
    }
    aws = {
      source  = "hashicorp/aws"
      version = ">= 6.0.0"
    }
  }
}
