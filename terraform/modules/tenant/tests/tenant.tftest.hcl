provider "externalsecrets" {
  owner = "test"
}

variables {
  name    = "module-test"
  manager = { fake = { data = [{ key = "db", value = "x" }] } }
}

run "its_people_are_held_to_its_own_store" {
  command = plan

  assert {
    condition     = externalsecrets_tenant.this.own_store == externalsecrets_store.this[0].name
    error_message = "The admission policy names another store."
  }

  assert {
    condition     = output.service_account == { name = "secrets", namespace = "module-test" }
    error_message = "The service account is not the default one."
  }
}

run "an_unknown_removal_is_refused" {
  command = plan

  variables {
    on_removal = "orphan"
  }

  expect_failures = [var.on_removal]
}
