name: multi-tenant
description: One isolated namespace for each team
runtime: nodejs
main: index.ts
