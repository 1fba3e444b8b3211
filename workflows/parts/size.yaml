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
      # With -z, git puts no quotes round a name that is not ASCII.
      touches() { changes -z | tr '\0' '\n' | cut -f 3- | grep -ciE "$1" > /dev/null; }
      # Whether a line that is added (+) or removed (-) matches, in all files or in those given.
      edits() { git diff --no-renames --no-color --no-ext-diff --no-textconv -U0 {{since}} HEAD -- "${@:3}" | grep -vE '^(\+\+\+|---) ' | grep -cE "^[$1]($2)" > /dev/null; }

      [ -z {{why_full}} ] || decide full {{why_full}}
      read -r files lines binary < <(changes | awk '{ n++; l += $1 + $2; b += $1 == "-" } END { print n + 0, l + 0, b + 0 }')
      size="files changed: $files, lines changed: $lines"
      [ "$files" -le 4 ] && [ "$lines" -le 80 ] || decide full "the change is large ($size)"
      [ "$binary" = 0 ] || decide full "it changes a file that has no text diff"
      ! touches '\.min\.js$|\.map$' || decide full "it changes a generated file, whose diff is not shown"
      ! git diff --raw {{since}} HEAD | grep -cE '^:[0-7]+ 1[26]0000' > /dev/null || decide full "it changes a link or a submodule"
      [ -z "$(changes --diff-filter=DT)" ] || decide full "it deletes or moves a file"
      ! touches 'auth|login|sign.?(in|up)|session|permission|secur|crypt|secret|credential|passw|token|jwt|csrf|saml|rbac' &&
        ! touches '(^|[^a-z])(access|acl|admin|cors|polic(y|ies)|roles?|sso)([^a-z]|$)|\.(pem|key)$' &&
        ! touches 'payment|billing|invoice|refund|stripe|wallet|privacy' || decide full "it touches code for access, secrets or money"
      ! touches 'migrat|alembic|schema|\.(sql|proto|prisma)$' || decide full "it touches stored data"
      ! touches '(^|/)\.|deploy|config|settings|conftest|codeowners|(agents|claude|gemini)\.md|\.(ya?ml|toml|ini|cfg|conf|properties|tf|tfvars)$' &&
        ! touches '(docker|make|gem|rake|pip|pod|just|jenkins)file|cmake|\.(mk|gemspec|[cf]sproj)$|\.gradle|pom\.xml|setup\.py|mix\.exs' &&
        ! touches '(package|composer|deno)\.(json|swift)|[.-]lockb?\b|shrinkwrap|requirements|go\.(mod|sum)' ||
        decide full "it touches the build, dependencies or settings"
      tests=(':(icase)*test*' ':(icase)*spec*')
      ! edits - '.*' "${tests[@]}" || decide full "it changes or removes lines of a test"
      # Some languages keep their tests beside the code.
      ! edits - '.*(assert|#\[test\])' || decide full "it changes or removes an assertion"
      ! edits + '.*(\b(it|test|describe|t|mark|pytest|unittest|this|self)\.([sS]kip|only|xfail)|\b(xit|xtest|xdescribe|fdescribe)\b|#\[ignore|@(Ignore|Disabled|skip))' &&
        ! edits + '[[:space:]]*(return|((sys|process)\.)?exit[ (]*0?\)?|/\*);?[[:space:]]*$|.*\bskip: ' "${tests[@]}" ||
        decide full "it adds a line that turns a test off"
      decide light "the change is small ($size)"

outputs:
  - {name: team, value: "{{measure.output.team}}"}
  - {name: reason, value: "{{measure.output.reason}}"}
  - {name: commit, value: "{{measure.output.commit}}"}
