name: switch-engines
description: One declaration on either engine
runtime: nodejs
main: index.ts
