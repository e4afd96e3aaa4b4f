name: aws
description: AWS Secrets Manager with IRSA
runtime: nodejs
main: index.ts
