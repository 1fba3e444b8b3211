name: size
description: Decide by rules whether a committed change needs the whole team to review it

inputs:
  - {name: since, description: The commit that the change began from}
  - {name: why_full, required: false, description: "A reason for the whole team that the diff does not show, if there is one"}

steps:
  - id: measure
    name: Size the change up
    output:
      schema:
        type: object
        required: [team, reason, commit]
        properties: {team: {enum: [light, full]}, reason: {type: string}, commit: {type: string}}
    command: |
      decide() { printf '{"team": "%s", "reason": "%s", "commit": "%s"}\n' "$1" "$2" "$(git rev-parse HEAD)"; exit; }
      changes() { git diff --no-renames --numstat {{since}} HEAD "$@"; }
      touches() { changes | cut -f 3- | grep -ciE "$1" > /dev/null; }

      [ -z {{why_full}} ] || decide full {{why_full}}
      read -r files lines binary < <(changes | awk '{ n++; l += $1 + $2; b += $1 == "-" } END { print n + 0, l + 0, b + 0 }')
      size="files changed: $files, lines changed: $lines"
      [ "$files" -le 4 ] && [ "$lines" -le 80 ] || decide full "the change is large ($size)"
      [ "$binary" = 0 ] || decide full "it changes a file that has no text diff"
      [ -z "$(changes --diff-filter=DT)" ] || decide full "it deletes or moves a file"
      ! touches 'auth|login|session|permission|secur|crypt|secret|passw|token|payment|billing|privacy' ||
        decide full "it touches code for access, secrets or money"
      ! touches 'migrat|schema|\.sql$|\.proto$' || decide full "it touches stored data"
      ! touches '(^|/)\.|dockerfile|makefile|\.tf$|deploy|package\.json|[.-]lock\b|requirements|\.toml$|go\.(mod|sum)|pom\.xml|\.gradle|gemfile' ||
        decide full "it touches the build, dependencies or settings"
      ! changes | awk -F '\t' '$2 > 0 { print $3 }' | grep -ciE 'test|spec' > /dev/null ||
        decide full "it changes or removes lines of a test"
      decide light "the change is small ($size)"

outputs:
  - {name: team, value: "{{measure.output.team}}"}
  - {name: reason, value: "{{measure.output.reason}}"}
  - {name: commit, value: "{{measure.output.commit}}"}
