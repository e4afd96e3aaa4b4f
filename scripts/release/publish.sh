#!/usr/bin/env bash
# `publish.sh REPOSITORY TAG COMMIT FILE…` makes a release on GitHub. It stays a draft until it has every file, and one
# that is published is left alone, as users may have pinned its checksums.
set -euo pipefail
export GH_REPO=$1
tag=$2 commit=$3
shift 3

case $(gh release view "$tag" --json isDraft --jq .isDraft || true) in
  false) exit 0 ;;
  true) ;;
  *) gh release create "$tag" --draft --target "$commit" --notes-file CHANGELOG.md ;;
esac
gh release upload "$tag" --clobber "$@"
gh release edit "$tag" --draft=false
