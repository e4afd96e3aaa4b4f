# A tenant that reads AWS Secrets Manager with no key, through IAM roles for service accounts.
variable "oidc_provider_arn" {
  description = "The IAM OIDC provider of the EKS cluster."
  type        = string
}

variable "region" {
  description = "The region of the secrets."
  type        = string
}

provider "externalsecrets" {
  engine = "operator"
  owner  = "shop"
}

locals {
  account = split(":", var.oidc_provider_arn)[4]
  issuer  = split(":oidc-provider/", var.oidc_provider_arn)[1]
}

resource "aws_iam_role" "shop" {
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Action    = "sts:AssumeRoleWithWebIdentity"
      Principal = { Federated = var.oidc_provider_arn }
      Condition = {
        StringEquals = {
          "${local.issuer}:sub" = "system:serviceaccount:shop:secrets"
          "${local.issuer}:aud" = "sts.amazonaws.com"
        }
      }
    }]
  })
}

resource "aws_iam_role_policy" "read" {
  role = aws_iam_role.shop.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = ["secretsmanager:GetSecretValue", "secretsmanager:DescribeSecret"]
      Resource = "arn:aws:secretsmanager:${var.region}:${local.account}:secret:shop/*"
    }]
  })
}

module "shop" {
  source = "../../terraform/modules/tenant"

  name                        = "shop"
  service_account_annotations = { "eks.amazonaws.com/role-arn" = aws_iam_role.shop.arn }
  secrets                     = { db = { data_from = [{ extract = { key = "shop/db" } }] } }

  manager = {
    aws = { service = "SecretsManager", region = var.region, auth = { jwt = { service_account_ref = { name = "secrets" } } } }
  }

  depends_on = [aws_iam_role_policy.read]
}
