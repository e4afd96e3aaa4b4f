name: whole-life
description: One stack makes and publishes a password, and another spreads it and restarts what uses it
runtime: nodejs
main: index.ts
