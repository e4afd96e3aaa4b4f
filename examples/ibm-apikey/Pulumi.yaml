name: ibm-apikey
description: IBM Secrets Manager with an API key
runtime: nodejs
main: index.ts
