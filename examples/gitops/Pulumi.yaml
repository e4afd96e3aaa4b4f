name: gitops
description: Manifests for Flux or Argo CD
runtime: nodejs
main: index.ts
