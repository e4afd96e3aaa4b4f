name: quick-start-yaml
description: Syncs one secret from Vault into a cluster, with no operator
runtime: yaml
config:
  vaultAddress: { type: string }
  vaultToken: { type: string, secret: true }
  namespace: { type: string, default: default }
resources:
  cluster:
    type: external-secrets:DirectSync
  vault:
    type: external-secrets:SecretStore
    properties:
      engine: ${cluster}
      namespace: ${namespace}
      provider:
        vault:
          server: ${vaultAddress}
          path: secret
          auth:
            token: ${vaultToken}
  db:
    type: external-secrets:ExternalSecret
    properties:
      store: ${vault}
      dataFrom:
        - extract: { key: apps/db }
outputs:
  secretName: ${db.secretName}
  keys: ${db.keys}
