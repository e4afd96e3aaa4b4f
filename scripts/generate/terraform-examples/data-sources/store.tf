data "externalsecrets_store" "platform" {
  name = "vault"
}
