name: test-command
description: Give the command that runs this project's tests, or nothing if it has none

inputs:
  - {name: test_command, required: false, description: Used as it is when set}

steps:
  - id: detect
    name: Find the test command
    command: |
      has() { for file; do [ -e "$file" ] && return; done; return 1; }
      tracks() { [ -n "$(git ls-files -- "$@" | sed -n 1p)" ]; }
      manifest() { [ -f package.json ] && node -e "process.exit((p => $1)(require('./package.json')) ? 0 : 1)" 2>/dev/null; }

      if [ -n {{test_command}} ]; then printf '%s\n' {{test_command}}
      elif manifest 'p.scripts?.test && !p.scripts.test.includes("no test specified")'; then
        if has pnpm-lock.yaml; then install='pnpm install --frozen-lockfile' run='pnpm test'
        elif has yarn.lock; then install='yarn install --frozen-lockfile' run='yarn test'
        elif has bun.lock bun.lockb; then install='bun install --frozen-lockfile' run='bun run test'
        elif has package-lock.json npm-shrinkwrap.json; then install='npm ci' run='npm test'
        else install='npm install --no-package-lock' run='npm test'
        fi
        # A run may go on in a fresh clone, so the command itself installs what is missing.
        if manifest 'p.workspaces || Object.keys({...p.dependencies, ...p.devDependencies}).length' || has pnpm-workspace.yaml
        then echo "(test -d node_modules || $install) && $run"
        else echo "$run"
        fi
      elif grep -qs '^test *:' Makefile; then echo 'make test'
      elif has Cargo.toml; then echo 'cargo test'
      elif has go.mod; then echo 'go test ./...'
      elif has gradlew; then echo './gradlew test'
      elif has build.gradle build.gradle.kts; then echo 'gradle test'
      elif has mvnw; then echo './mvnw -B test'
      elif has pom.xml; then echo 'mvn -B test'
      elif has mix.exs; then echo 'mix test'
      elif has Package.swift; then echo 'swift test'
      elif has ./*.sln ./*.slnx ./*.csproj; then echo 'dotnet test'
      elif has deno.json deno.jsonc; then echo 'deno test'
      elif has phpunit.xml phpunit.xml.dist; then echo 'vendor/bin/phpunit'
      elif has Gemfile && has spec; then echo 'bundle exec rspec'
      elif has Gemfile && has Rakefile && has test; then echo 'bundle exec rake test'
      elif tracks ':(glob)**/test_*.py' ':(glob)**/*_test.py' ':(glob)**/tests.py'; then
        if has uv.lock; then python='uv run python'
        elif has poetry.lock; then python='poetry run python'
        elif has .venv/bin/python; then python='.venv/bin/python'
        else python=python3
        fi
        if has manage.py && ! git grep -qs pytest -- '*.toml' '*.ini' '*.cfg' '*.txt'
        then echo "$python manage.py test"
        else echo "$python -m pytest"
        fi
      fi
