name: suites
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_call:
  workflow_dispatch:
permissions:
  contents: read

jobs:
  suite:
    strategy:
      fail-fast: false
      matrix:
        command:
          - .ci/run
          - npm run test:thorough
          - npm run test:sequences
          - npm run test:model
          - npm run test:faults
          - npm run test:outside
    runs-on: ubuntu-24.04
    timeout-minutes: 300
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 24.16.0, package-manager-cache: false }
      - uses: actions/setup-go@v6
        with: { go-version: "1.26", cache: false }
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - uses: actions/cache@v4
        with:
          path: ~/.cache/pulumi-external-secrets
          key: lab-${{ strategy.job-index }}-${{ hashFiles('test/lab/tools.ts', 'test/lab/go/**', 'test/lab/sdks/**') }}
      - name: Let the lab give its pods namespaces of their own
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ${{ matrix.command }}
