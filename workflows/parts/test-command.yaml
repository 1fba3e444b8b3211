name: test-command
description: Install what this project's tests need, and give the command that runs them, or nothing if it has none

inputs:
  - {name: test_command, required: false, description: Used as it is when set}

# What the checkout has installed is copied, never linked, so that no step can change the person's own.
# A failure does not end the run: mending the install may be the task, and the tests will show it.
prepare: |
  has() { for file; do [ -e "$file" ] && return; done; return 1; }
  can() { command -v "$1" > /dev/null; }
  hide() { [ ! -d "$1" ] || git check-ignore -q "$1" || echo '*' > "$1/.gitignore"; }

  # Copies every folder of this name, if the checkout's lists of dependencies are the same as the run's.
  borrow() {
    folder=$1; shift
    [ -d "$BATON_CHECKOUT/$folder" ] || return
    for list; do [ ! -e "$list" ] || cmp -s "$list" "$BATON_CHECKOUT/$list" || return; done
    git ls-files -z -- "$1" "*/$1" | while IFS= read -rd '' manifest; do
      path=$(dirname "./$manifest")/$folder
      [ -d "$BATON_CHECKOUT/$path" ] && [ ! -e "$path" ] || continue
      cp -RPp "$BATON_CHECKOUT/$path/." "$path" || exit
      # A link by its whole path would go on loading the checkout's code.
      find "$path" -type l -lname "$BATON_CHECKOUT/*" -print0 | while IFS= read -rd '' link; do
        target=$(readlink "$link")
        ln -sfn "$PWD${target#"$BATON_CHECKOUT"}" "$link"
      done
      hide "$path"
    done
  }

  node_packages() {
    borrow node_modules package.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb package-lock.json && return
    grep -qE '"((dev)?[dD]ependencies|workspaces)"' package.json || has pnpm-workspace.yaml || return 0
    if has pnpm-lock.yaml; then pnpm install --frozen-lockfile
    # With Plug'n'Play, packages load from the cache, and a confined step has another HOME.
    elif has yarn.lock; then YARN_ENABLE_GLOBAL_CACHE=false yarn install --frozen-lockfile
    elif has bun.lock bun.lockb; then bun install --frozen-lockfile
    elif has package-lock.json npm-shrinkwrap.json; then npm ci --no-audit --no-fund
    else npm install --no-package-lock --no-audit --no-fund
    fi && hide node_modules
  }

  # Makes .venv with the packages of the Python that runs this, and with the run's code in place of the checkout's.
  venv_from() {
    "$1" -I - << 'PYTHON'
  import os, shutil, site, sys, sysconfig, venv
  from importlib.metadata import distributions
  from pathlib import Path

  here, checkout = Path.cwd(), Path(os.environ["BATON_CHECKOUT"])
  venv.create(here / ".venv", symlinks=True)
  scripts, packages = here / ".venv/bin", next(here.glob(".venv/lib/*/site-packages"))
  python = os.fsencode(scripts / "python")

  def repoint(file):
      text = file.read_bytes().replace(os.fsencode(sys.prefix + "/"), os.fsencode(f"{here}/.venv/"))
      for end in (b"/", b"\n", b"'", b'"'):
          text = (text + b"\n").replace(os.fsencode(checkout) + end, os.fsencode(here) + end)[:-1]
      file.write_bytes(text)

  paths = [str(path) for path in (here / "src", here) if path.is_dir()]
  is_venv = sys.prefix != sys.base_prefix
  for folder in site.getsitepackages() + ([] if is_venv else [site.getusersitepackages()]):
      if checkout in Path(folder).parents and os.path.isdir(folder) and not any(packages.iterdir()):
          shutil.copytree(folder, packages, symlinks=True, dirs_exist_ok=True)
      elif checkout not in Path(folder).parents:
          paths.append(f"import site; site.addsitedir({folder!r})")
  for pattern in ("*.pth", "*.egg-link", "_*editable*.py"):
      for file in packages.glob(pattern):
          if not file.is_symlink():
              repoint(file)
  if any(path.startswith("import ") for path in paths):
      (packages / "_baton.pth").write_text("\n".join(paths) + "\n")

  if is_venv:
      for file in Path(sysconfig.get_path("scripts")).iterdir():
          if file.is_file() and not os.path.lexists(scripts / file.name):
              shutil.copy(file, scripts)
              if file.read_bytes()[:2] == b"#!":
                  repoint(scripts / file.name)
  for point in [] if is_venv else [point for one in distributions() for point in one.entry_points]:
      if point.group == "console_scripts" and "/" not in point.name and not os.path.lexists(scripts / point.name):
          module, _, name = point.value.split("[")[0].replace(" ", "").partition(":")
          call = f"import importlib, sys; sys.exit(importlib.import_module({module!r}).{name}())"
          (scripts / point.name).write_bytes(b"#!" + python + b"\n" + call.encode() + b"\n")
          (scripts / point.name).chmod(0o755)
  PYTHON
  }

  python_packages() {
    for venv in "$BATON_CHECKOUT/.venv" "$BATON_CHECKOUT/venv" "$VIRTUAL_ENV"; do
      if [ -f "$venv/pyvenv.cfg" ]; then venv_from "$venv/bin/python"; return; fi
    done
    if has uv.lock && can uv; then uv sync --frozen; return; fi
    if has poetry.lock && can poetry; then POETRY_VIRTUALENVS_IN_PROJECT=true poetry install --no-interaction; return; fi
    venv_from python3 || return
    wanted=()
    for list in requirements.txt requirements[-_]{dev,test}*.txt {dev,test}[-_]requirements.txt; do
      [ ! -s "$list" ] || wanted+=(-r "$list")
    done
    if has setup.py || grep -qsE '^\[(project|build-system)\]' pyproject.toml; then wanted+=(-e '.[test,tests,dev]'); fi
    has .venv/bin/pytest || wanted+=(pytest)
    [ ${#wanted[@]} != 0 ] || return 0
    .venv/bin/python -c 'import pip' 2> /dev/null || .venv/bin/python -m ensurepip > /dev/null
    .venv/bin/python -m pip install --quiet --disable-pip-version-check "${wanted[@]}"
  }

  if has package.json && ! has node_modules; then node_packages || echo "The Node packages could not be installed." >&2; fi
  if has composer.json && ! has vendor; then
    borrow vendor composer.json composer.lock || composer install -nq || echo "The PHP packages could not be installed." >&2
  fi
  if ! has .venv && { has pyproject.toml setup.py requirements.txt manage.py || [ -n "$(git ls-files '*test*.py' | sed -n 1p)" ]; }; then
    python_packages || echo "The Python packages could not all be installed." >&2
    hide .venv
  fi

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
      elif grep -qsE '^test *:([^=]|$)' Makefile; then
        # Make takes a folder named test for the finished target, and would pass without running anything.
        if has test && ! grep -qE '^\.PHONY *:(.*[[:space:]])?test([[:space:]]|$)' Makefile; then echo 'make -B test'; else echo 'make test'; fi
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
