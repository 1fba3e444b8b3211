name: diff
description: Show what changed, for reviewers who cannot run git

inputs:
  - {name: since, description: "A commit or branch. The diff starts where HEAD left it"}
  - {name: seen, required: false, description: "A later commit that the reviewers have seen. The patch starts there"}
  - {name: untracked, default: false, description: Whether new files that git does not track yet count}

steps:
  - id: patch
    name: Show the change
    command: |
      start=$(git merge-base HEAD "$(git rev-parse --verify --end-of-options {{since}})")
      empty=$(mktemp -d)
      trap 'rm -rf "$empty"' EXIT
      cp -p "$(git rev-parse --git-path index)" "$empty/index"
      if [ {{untracked}} = true ]; then which=--all; else which=--update; fi
      now=$(export GIT_INDEX_FILE=$empty/index; git add $which && git write-tree)
      rm "$empty/index"
      # With no files and no index in sight, no .gitattributes can hide an edit.
      GIT_DIR=$(git rev-parse --absolute-git-dir)
      export GIT_DIR GIT_WORK_TREE=$empty GIT_INDEX_FILE=$empty/index
      cd "$empty"
      show() { git -c core.quotePath=false -c core.attributesFile=/dev/null diff --no-color --no-ext-diff "$start" "$now" "$@"; }
      show --stat=160 --
      if [ -n {{seen}} ] && [ {{seen}} != "$start" ]; then
        start=$(git rev-parse --verify --end-of-options {{seen}})
        echo "That lists the whole change. Below is only what has changed since your last review."
      fi
      # Lock files and minified files are in the list above, and would crowd out the rest.
      show -- . ':!*.lock' ':!*-lock.json' ':!*-lock.yaml' ':!*go.sum' ':!*.min.js' ':!*.map' |
        awk 'NR <= 4000 { print } END { if (NR > 4000) print "[" NR - 4000 " more lines are cut: read the files.]" }'
