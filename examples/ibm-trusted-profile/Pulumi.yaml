name: ibm-trusted-profile
description: IBM Secrets Manager with a keyless login
runtime: nodejs
main: index.ts
