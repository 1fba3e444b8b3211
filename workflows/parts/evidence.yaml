name: evidence
description: Map the repository and run its tests, before anyone forms a view

inputs:
  - {name: test_command, required: false}
  - {name: needs_tests, default: true, description: Whether a missing test tool ends the run}
  - {name: keep_later_files, default: false, description: Whether parts/repair commits the files that are made between this and it}

steps:
  - id: layout
    name: Map the repository
    command: |
      echo "Files by folder:"
      git -c core.quotePath=false ls-files |
        awk -F/ '{ n[NF == 1 ? $1 : NF == 2 ? $1 "/" : $1 "/" $2 "/"]++ } END { for (k in n) print n[k], k }' |
        sort -k1,1nr -k2 | sed -n 1,60p
      printf '\nLatest commits:\n'
      git log -10 --format='%h %cs %s'

  - id: pull-request
    when: pr.base
    uses: diff
    with: {since: "origin/{{pr.base}}"}

  - id: runner
    uses: test-command
    with: {test_command: "{{test_command}}"}

  - id: baseline
    name: Run the tests as they are
    depends_on: [runner]
    when: runner.output
    env: {CI: "true", NO_COLOR: "1", TESTS: "{{runner.output}}"}
    on_timeout: skip
    timeout: 20m
    command: |
      code=0
      log=$(PATH=$PWD/.venv/bin:$PATH bash -eo pipefail -c "$TESTS" 2>&1) || code=$?
      # A program is a missing tool if the command or a manifest names it. Any other may be the bug itself.
      tool=$(sed -nE 's/^(.*[: ])?([^: ]+): (command )?not found$/\2/p; s/^make.*: ([^: ]+): No such file or directory$/\1/p
        s/^[^ ]*python[0-9.]*: No module named ([a-z]+)$/\1/p' <<< "$log" | sed -n 1p)
      if [ $code != 0 ] && [ -n "$tool" ] && grep -qsFw -- "$tool" - package.json Makefile <<< "$TESTS"; then
        echo "The tests could not be run, as $tool is not installed. The command is: $TESTS"
        exit
      fi
      if [ $code = 0 ]; then echo "The tests pass. The command is: $TESTS"
      else printf 'The tests fail. The command is: %s\n%s\n' "$TESTS" "$(tail -n 200 <<< "$log")"
      fi

  - id: tools
    name: Check that the tests can run
    type: gate
    depends_on: [baseline]
    when: needs_tests && baseline.output contains 'The tests could not be run, as '
    command: |
      said={{baseline.output}}
      [[ $said == "The tests could not"* ]] || exit 0
      if [ "$GITHUB_ACTIONS" = true ]; then where='in `github.setup` of baton.yaml'; else where='on this machine'; fi
      printf '%s. Install it %s, or set the input `test_command`.\n' "${said%%. The command is*}" "$where" >&2
      exit 1

  - id: dossier
    name: Put the evidence together
    depends_on: [layout, pull-request, baseline, tools]
    run_if: not_failed
    command: |
      # In a person's checkout, a new file may be theirs.
      if [ {{keep_later_files}} = true ] && { [ ! . -ef "${BATON_CHECKOUT:-.}" ] || [ "$GITHUB_ACTIONS" = true ]; }; then
        # Each untracked file is noted as an empty folder, which git, and so the run's work and its clean-up, never sees.
        known=.baton/untracked-{{run_id}}
        mkdir -p "$known"
        git ls-files -z --others --exclude-standard | (cd "$known" && xargs -0 mkdir -p -- .)
      fi
      if [ -z {{runner.output}} ]; then echo "No test command was found."
      elif [ {{baseline.status}} != success ]; then echo "The tests did not finish in time. The command is: {{runner.output}}"
      else printf '%s\n' {{baseline.output}}
      fi
      printf '\n%s\n' {{layout.output}}
      if [ -n {{pull-request.output}} ]; then
        printf '\nThe run is about this pull request:\n%s\n' {{pull-request.output}}
      fi
