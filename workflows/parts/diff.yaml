name: diff
description: Show what changed, for reviewers who cannot run git

inputs:
  - {name: since, description: "A commit or branch. The diff starts where HEAD left it"}

steps:
  - id: patch
    name: Show the change
    command: |
      start=$(git merge-base HEAD "$(git rev-parse --verify --end-of-options {{since}})")
      show() { git -c core.quotePath=false diff --no-color --no-ext-diff "$@"; }
      show --stat=160 --stat-count=200 "$start" --
      # Lock files and minified files are in the list above, and would crowd out the rest.
      show "$start" -- . ':!*.lock' ':!*-lock.json' ':!*-lock.yaml' ':!*go.sum' ':!*.min.js' ':!*.map' |
        awk 'NR <= 4000 { print } END { if (NR > 4000) print "[" NR - 4000 " more lines are cut: read the files.]" }'
