data "externalsecrets_charts" "eso" {
  placement = { node_selector = { pool = "edge" } }
}
