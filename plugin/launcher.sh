#!/bin/sh
# What Pulumi starts of the packed plugin.
if ! command -v node >/dev/null; then
  echo "pulumi-resource-external-secrets needs Node.js 20.19 or later on PATH: https://nodejs.org" >&2
  exit 1
fi
exec node "${0%/*}/start.cjs" "$@"
