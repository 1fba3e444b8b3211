name: repo-report
version: "1.0"
description: Measure this repository in parallel, show the report, and save it once you approve
tags: [git, report, starter]

inputs:
  - name: file
    description: Where to save the report
    default: repo-report.md

steps:
  - id: file-types
    name: Count files by type
    command: |
      git -c core.quotePath=false ls-files | sed -n 's/.*\.\([A-Za-z0-9]*\)$/\1/p' | sort | uniq -c | sort -rn |
        awk 'NR <= 5 { print "- ." $2 ": " $1 }'

  - id: hot-spots
    name: Find the files that change most
    command: |
      git -c core.quotePath=false log -500 --format= --name-only | sed '/^$/d' | sort | uniq -c | sort -rn |
        awk 'NR <= 5 { count = $1; sub(/^ *[0-9]+ /, ""); print "- " $0 ": " count }'

  - id: history
    name: Read the history
    command: |
      echo "Commits: $(git rev-list --count HEAD). Latest: $(git log -1 --format=%cs)."

  - id: report
    name: Put the report together
    depends_on: [file-types, hot-spots, history]
    command: |
      cat <<EOF
      # Repository report

      {{history.output}}

      ## Files by type
      {{file-types.output}}

      ## Most often changed
      {{hot-spots.output}}
      EOF

  - id: sign-off
    type: approve
    depends_on: [report]
    prompt: |
      {{report.output}}

      Save this as {{file}}?

  - id: save
    depends_on: [sign-off]
    command: printf '%s\n' {{report.output}} > {{file}}

outputs:
  - name: report
    type: file
    path: "{{file}}"
