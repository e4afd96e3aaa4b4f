- id: eso-sync-validate
  name: Validate the manifests of External Secrets Operator
  # The whole repository, since a file may be a patch or name a store in another.
  entry: eso-sync validate -f .
  language: node
  files: \.(ya?ml|json)$
  pass_filenames: false
