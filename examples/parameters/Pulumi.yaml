name: parameters
description: A JSON document with secret leaves
runtime: nodejs
main: index.ts
