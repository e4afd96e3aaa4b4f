name: azure
description: Azure Key Vault with workload identity
runtime: nodejs
main: index.ts
