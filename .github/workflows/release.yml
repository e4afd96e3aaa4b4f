# Each step that publishes passes over what is published already, so a failed run can be run again.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
concurrency: release
defaults:
  run:
    shell: bash

jobs:
  suites:
    uses: ./.github/workflows/suites.yml

  build:
    needs: suites
    strategy:
      matrix:
        # Node.js does not support single executables on Intel's Macs.
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 24.16.0, package-manager-cache: false }
      - uses: actions/setup-python@v6
        with: { python-version: "3.13" }
      - uses: pulumi/actions@v6
        with: { pulumi-version: 3.277.0 }
      - run: npm run release
      - name: Start each executable
        run: node scripts/release/start.mjs release
      - name: Start the npm package, and import the wheel
        run: |
          npm exec --yes --package="$(ls ./release/pulumi-external-secrets-*.tgz)" -- eso-sync --version
          python -m pip install release/*.whl
          python -c "import pulumi_external_secrets"
      - name: Start the image
        if: runner.os == 'Linux'
        run: |
          docker load --input release/eso-sync-image_*.tar
          docker run --rm --read-only --network=none "eso-sync:$(jq -r .version package.json)" --version
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: release
          overwrite: true

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      attestations: write
      contents: write
      id-token: write
      packages: write
    env:
      IMAGE: ${{ vars.IMAGE }}
      PROVIDER_REPOSITORY: ${{ github.repository_owner }}/terraform-provider-externalsecrets
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 24.16.0, package-manager-cache: false }
      - uses: imjasonh/setup-crane@v0.4
        with: { version: v0.21.6 }
      - name: Check the settings, before anything is published
        env:
          GH_TOKEN: ${{ secrets.TERRAFORM_REPOSITORY_TOKEN }}
          GPG_PRIVATE_KEY: ${{ secrets.GPG_PRIVATE_KEY }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          IMAGE_USER: ${{ vars.IMAGE_USER || github.actor }}
          IMAGE_TOKEN: ${{ secrets.IMAGE_TOKEN || github.token }}
        run: |
          fail() { echo "::error::$1 See docs/internals/releasing.md."; exit 1; }
          [ "$(jq -r '"v\(.version) \(.publisher)"' package.json)" = "$GITHUB_REF_NAME $GITHUB_REPOSITORY_OWNER" ] ||
            fail "package.json has another version or publisher than the tag and the repository."
          gpg --batch --import <<< "$GPG_PRIVATE_KEY" || fail "GPG_PRIVATE_KEY holds no key."
          [ "$(gpg --list-secret-keys --with-colons | grep '^sec:' | cut -d: -f4)" = 1 ] ||
            fail "GPG_PRIVATE_KEY must hold one RSA key, as Terraform's registry refuses elliptic curves."
          [ -n "$NPM_TOKEN" ] || npm view pulumi-external-secrets name ||
            fail "The package's first version needs the secret NPM_TOKEN."
          gh repo view "$PROVIDER_REPOSITORY" --json name || fail "TERRAFORM_REPOSITORY_TOKEN does not reach $PROVIDER_REPOSITORY."
          [ -n "$IMAGE" ] || fail "The variable IMAGE is not set."
          crane auth login "${IMAGE%%/*}" --username "$IMAGE_USER" --password-stdin <<< "$IMAGE_TOKEN"
      - uses: actions/download-artifact@v5
        with: { path: built }
      - name: Join the platforms, with the files that all of them build taken from Linux
        run: |
          mkdir release wheel
          for folder in built/* built/ubuntu-24.04; do cp "$folder"/* release; done
          cp release/*.whl wheel
          node scripts/release/checksums.mjs release
          for list in release/*SHA256SUMS; do gpg --batch --detach-sign "$list"; done
      - uses: actions/attest-build-provenance@v3
        with: { subject-checksums: release/SHA256SUMS }
      - name: Publish the image
        run: |
          platforms=()
          for file in release/eso-sync-image_*.tar; do
            layout=$(mktemp -d)
            tar -xf "$file" -C "$layout"
            platforms+=(--manifest "$(crane push "$layout" "$IMAGE:${GITHUB_REF_NAME#v}-$(basename "${file##*_}" .tar)")")
          done
          crane index append "${platforms[@]}" --tag "$IMAGE:${GITHUB_REF_NAME#v}"
      - name: Publish on GitHub, where Pulumi downloads the plugin
        env:
          GH_TOKEN: ${{ github.token }}
        run: scripts/release/publish.sh "$GITHUB_REPOSITORY" "$GITHUB_REF_NAME" "$GITHUB_SHA" release/*
      - name: Publish in the repository that Terraform's registry reads, with the pages of this version
        env:
          GH_TOKEN: ${{ secrets.TERRAFORM_REPOSITORY_TOKEN }}
        run: |
          gh auth setup-git
          gh repo clone "$PROVIDER_REPOSITORY" provider
          rm -rf provider/docs
          cp -r terraform/docs LICENSE provider
          git -C provider add --all
          git -C provider diff --cached --quiet ||
            git -C provider -c user.name="$GITHUB_ACTOR" -c user.email= commit --message "$GITHUB_REF_NAME"
          git -C provider push origin HEAD
          scripts/release/publish.sh "$PROVIDER_REPOSITORY" "$GITHUB_REF_NAME" "$(git -C provider rev-parse HEAD)" \
            release/terraform-provider-externalsecrets_*
      - name: Publish the npm package
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          [ -z "$(npm view "pulumi-external-secrets@${GITHUB_REF_NAME#v}" version 2> /dev/null)" ] || exit 0
          [ -z "$NPM_TOKEN" ] || npm config set "$(npm config get registry | cut -d: -f2):_authToken" "$NPM_TOKEN"
          npm publish --provenance --access public ./release/pulumi-external-secrets-*.tgz
      - uses: pypa/gh-action-pypi-publish@release/v1
        with: { packages-dir: wheel, skip-existing: true }
