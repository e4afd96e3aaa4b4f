# A tenant that reads Google Secret Manager with no key, through workload identity.
variable "cluster" {
  description = "The GKE cluster."
  type        = object({ project = string, location = string, name = string })
}

provider "externalsecrets" {
  engine = "operator"
  owner  = "shop"
}

resource "google_service_account" "shop" {
  project    = var.cluster.project
  account_id = "shop-secrets"
}

resource "google_service_account_iam_member" "login" {
  service_account_id = google_service_account.shop.name
  role               = "roles/iam.workloadIdentityUser"
  member             = "serviceAccount:${var.cluster.project}.svc.id.goog[shop/secrets]"
}

resource "google_secret_manager_secret_iam_member" "read" {
  project   = var.cluster.project
  secret_id = "shop-db"
  role      = "roles/secretmanager.secretAccessor"
  member    = google_service_account.shop.member
}

module "shop" {
  source = "../../terraform/modules/tenant"

  name                        = "shop"
  service_account_annotations = { "iam.gke.io/gcp-service-account" = google_service_account.shop.email }
  secrets                     = { db = { data_from = [{ extract = { key = "shop-db" } }] } }

  manager = {
    gcpsm = {
      project_id = var.cluster.project
      auth = {
        workload_identity = {
          service_account_ref = { name = "secrets" }
          cluster_location    = var.cluster.location
          cluster_name        = var.cluster.name
        }
      }
    }
  }

  depends_on = [google_service_account_iam_member.login, google_secret_manager_secret_iam_member.read]
}
