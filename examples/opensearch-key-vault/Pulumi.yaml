name: opensearch-key-vault
description: CSI volumes whose Secrets exist before any pod
runtime: nodejs
main: index.ts
