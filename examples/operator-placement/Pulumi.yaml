name: operator-placement
description: Installs ESO and Reloader on chosen nodes
runtime: nodejs
main: index.ts
