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
  diff:
    description: A folder of manifests, or of a kustomization. The job's summary then says what a pull request does to its Secrets.
  base:
    description: The commit that `diff` compares with.
    default: ${{ github.event.pull_request.base.sha }}
outputs:
  diff:
    description: The path of that report, in Markdown.
    value: ${{ steps.diff.outputs.path }}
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
    - id: diff
      if: inputs.diff != '' && inputs.base != ''
      shell: bash
      env:
        FOLDER: ${{ inputs.diff }}
        BASE: ${{ inputs.base }}
      run: |
        work=$(mktemp -d "$RUNNER_TEMP/eso-sync.XXXXXX")
        git cat-file -e "$BASE^{commit}" 2> /dev/null || git fetch --quiet --depth=1 origin -- "$BASE"
        git worktree add --quiet --detach "$work/base" "$BASE"
        mkdir -p -- "$work/base/$FOLDER"
        flag=--filename
        [ -z "$(find "./$FOLDER" -maxdepth 1 -iname 'kustomization*')" ] || flag=--kustomize
        # Exit code 1 only says that there are differences.
        eso-sync diff "$flag=$FOLDER" --base="$work/base/$FOLDER" --output=markdown > "$work/diff.md" || code=$?
        cat "$work/diff.md" >> "$GITHUB_STEP_SUMMARY"
        echo "path=$work/diff.md" >> "$GITHUB_OUTPUT"
        [ "${code:-0}" -le 1 ]
