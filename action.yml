name: eso-sync
description: Checks the manifests of External Secrets Operator, or runs them without the operator.
branding: { icon: lock, color: blue }
inputs:
  args:
    description: The arguments of eso-sync, one on each line. With none, eso-sync is only put on PATH for later steps.
    default: |
      validate
      --filename=.
      --output=github
runs:
  using: composite
  steps:
    - shell: bash
      env:
        ARGS: ${{ inputs.args }}
      run: |
        npm --prefix "$GITHUB_ACTION_PATH" run --silent build
        bin=$(mktemp -d "$RUNNER_TEMP/eso-sync.XXXXXX")
        ln -s "$GITHUB_ACTION_PATH/dist/bin/eso-sync.js" "$bin/eso-sync"
        echo "$bin" >> "$GITHUB_PATH"
        args=()
        while IFS= read -r line; do [ -z "$line" ] || args+=("$line"); done <<< "$ARGS"
        [ ${#args[@]} -eq 0 ] || "$bin/eso-sync" "${args[@]}"
