name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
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
      - name: Start the executable
        run: |
          mkdir unpacked
          if [ "$RUNNER_OS" = Windows ]; then unzip release/eso-sync_* -d unpacked; else tar -xzf release/eso-sync_* -C unpacked; fi
          unpacked/eso-sync --version
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: release

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      attestations: write
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 24.16.0, package-manager-cache: false }
      - name: Check the tag and the publisher against package.json
        run: test "$(jq -r '"v\(.version) \(.publisher)"' package.json)" = "$GITHUB_REF_NAME $GITHUB_REPOSITORY_OWNER"
      - uses: actions/download-artifact@v5
        with: { path: built }
      - name: Join the platforms, with the files that all of them build taken from Linux
        run: |
          mkdir release wheel
          for folder in built/* built/ubuntu-24.04; do cp "$folder"/* release; done
          cp release/*.whl wheel
          node scripts/release/checksums.mjs release
      - name: Sign the checksums
        env:
          GPG_PRIVATE_KEY: ${{ secrets.GPG_PRIVATE_KEY }}
        run: |
          gpg --batch --import <<< "$GPG_PRIVATE_KEY"
          for list in release/*SHA256SUMS; do gpg --batch --detach-sign "$list"; done
      - uses: actions/attest-build-provenance@v3
        with: { subject-checksums: release/SHA256SUMS }
      - name: Publish on GitHub, where Pulumi downloads the plugin
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md release/*
      - name: Publish in the repository that Terraform's registry reads
        env:
          GH_TOKEN: ${{ secrets.TERRAFORM_REPOSITORY_TOKEN }}
        run: >-
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY_OWNER/terraform-provider-externalsecrets"
          --notes-file CHANGELOG.md release/terraform-provider-externalsecrets_*
      - name: Publish the npm package
        run: npm publish ./release/pulumi-external-secrets-*.tgz
      - uses: pypa/gh-action-pypi-publish@release/v1
        with: { packages-dir: wheel }
