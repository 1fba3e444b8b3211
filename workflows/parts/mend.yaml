name: mend
description: Have the engineer change the current branch until the tests pass, and commit the change, if any

inputs:
  - {name: task, description: What the engineer is told to do}
  - {name: request, description: "What was asked, with its conversation"}
  - {name: evidence, description: What is known of the code and its failures}
  - {name: threads, required: false, description: "The numbers of the review threads to answer, one on each line"}
  - {name: trailer, required: false, description: A last line for the commit's message}
  - {name: test_command, required: false}

retry: {max_attempts: 2}

steps:
  - id: own-files
    name: Check that the files are the run's own
    type: gate
    on_fail: pause
    command: |
      if [ . -ef "${BATON_CHECKOUT:-.}" ] && [ "$GITHUB_ACTIONS" != true ] && ! git diff --name-only --exit-code HEAD; then
        echo "These edits would be committed. Commit or stash them and resume, or start the run with --worktree." >&2
        exit 1
      fi

  - id: base
    name: Note the starting commit
    depends_on: [own-files]
    command: git rev-parse HEAD

  - id: runner
    uses: test-command
    with: {test_command: "{{test_command}}"}

  - id: rounds
    name: Change and test
    type: loop
    depends_on: [base, runner]
    max_iterations: 3
    stall_after: 2
    steps:
      - id: strays
        name: Note the files that are not ours to commit
        on_fail: pause
        # Earlier rounds have staged their work, so an edit that is not staged was made since.
        command: |
          if [ . -ef "${BATON_CHECKOUT:-.}" ] && [ "$GITHUB_ACTIONS" != true ] && ! git diff --name-only --exit-code >&2; then
            echo "These edits would be committed. Set them aside with git stash --keep-index, and resume." >&2
            exit 1
          fi
          git ls-files --others --exclude-standard

      - id: engineer
        name: Make the change
        depends_on: [strays, runner]
        agent: engineer
        timeout: 45m
        prompt: |
          {{task}}

          The output of `runner`, if any, is the test command: all of it must pass. Your answer covers all rounds.
          Stay on this branch. Do not commit or push: Baton does both.
        output:
          schema:
            type: object
            required: [commit_message, description]
            properties:
              commit_message: {type: string, minLength: 1, description: In the style of git log}
              description: {type: string, description: "A few lines of Markdown: what you changed and why, or why nothing"}
              replies:
                type: array
                description: One for each number in the input `threads`, if there is that input
                items:
                  type: object
                  required: [thread, reply]
                  properties:
                    thread: {type: integer}
                    reply: {type: string, minLength: 1, description: "What you changed, or why you did not"}

      # Staged now, so that what the tests leave behind is not committed.
      - id: staged
        name: Stage the change
        command: |
          strays={{strays.output}}
          git add --update
          git ls-files --others --exclude-standard | { grep -vxFf <(echo "$strays") || true; } | git update-index --add --stdin
          git diff --cached --shortstat {{base.output}}

      - id: replies
        name: Check that each thread is answered
        type: gate
        env: {THREADS: "{{threads}}"}
        output: json
        command: |
          node -e '
            const replies = JSON.parse(require("node:fs").readFileSync(0, "utf8").trim() || "[]");
            const threads = process.env.THREADS.match(/\d+/g) ?? [];
            const replyTo = (thread) => replies.find((reply) => String(reply.thread) === thread);
            const missing = threads.filter((thread) => !replyTo(thread));
            if (missing.length > 0) console.error(`These threads have no reply: ${missing.join(", ")}`);
            else console.log(JSON.stringify(threads.map(replyTo)));
            process.exitCode = Number(missing.length > 0);
          ' <<< {{engineer.output.replies}}

      - id: tests
        name: Run the tests
        type: gate
        when: runner.output && staged.output
        env: {CI: "true", NO_COLOR: "1", TESTS: "{{runner.output}}"}
        command: PATH=$PWD/.venv/bin:$PATH bash -eo pipefail -c "$TESTS" 2>&1 | tail -n 200

  - id: commit
    name: Commit
    depends_on: [rounds]
    command: |
      if ! git -c user.useConfigOnly=true var GIT_COMMITTER_IDENT > /dev/null 2>&1; then
        export GIT_{AUTHOR,COMMITTER}_NAME=Baton GIT_{AUTHOR,COMMITTER}_EMAIL=baton@localhost
      fi
      git reset -q --soft {{base.output}}
      git diff --cached --quiet && exit
      # GitHub would close an issue for "Fixes #7", and does not for "Fixes issue #7".
      message=$(sed -E 's,(^|[^[:alnum:]])((close[sd]?|fix(e[sd])?|resolve[sd]?)[: ]+)([^ ]*(#|gh-|/issues/|/pull/)[0-9]),\1\2issue \5,gI' <<< {{engineer.output.commit_message}})
      printf '%s\n\n%s\n' "$message" {{trailer}} | git commit -q -F - >&2
      git log -1 --format=%s

  # What was checked comes from the steps' own results, so that no model can overstate it.
  - id: report
    name: Say what was done
    depends_on: [commit]
    command: |
      printf '%s\n\n' {{engineer.output.description}}
      if [ -z {{commit.output}} ]; then echo "No file was changed."
      elif [ {{tests.status}} = success ]; then echo "Tests passed: \`{{runner.output}}\`"
      elif [ -z {{runner.output}} ]; then echo "**No tests were run**: no test command was found. Set \`test_command\`."
      else echo "**The tests did not pass**, and a person let the change through: \`{{runner.output}}\`"
      fi
      edited=$(git diff --no-renames --name-only --diff-filter=MDT {{base.output}} HEAD -- ':(icase)*test*' ':(icase)*spec*')
      [ -z "$edited" ] || printf '\n**It changes existing tests.** Check that none was weakened:\n\n%s\n' "$(sed 's/^/    /' <<< "$edited")"

outputs:
  # The commit's subject, which is empty if nothing changed.
  - {name: subject, value: "{{commit.output}}"}
  - {name: report, value: "{{report.output}}"}
  - {name: replies, type: json, value: "{{replies.output}}"}
