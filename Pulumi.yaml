name: quick-start
description: Syncs one secret from Vault into a cluster, with no operator
runtime: nodejs
main: examples/quick-start/index.ts
