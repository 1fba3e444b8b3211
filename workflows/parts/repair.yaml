name: repair
description: Carry out a plan until the tests and the reviewers pass it, then open a pull request or add to the open one

inputs:
  - {name: request, description: What the person asked for}
  - {name: plan, description: What to change}
  - {name: also_reviewed_by, type: list, default: [], description: "product, security or both"}
  - {name: depth, options: [auto, full], default: full, description: "With auto, a small change gets one reviewer"}
  - {name: closes_issue, default: false, description: Whether merging closes the issue that the run started from}
  - {name: pull_request, default: true, description: Whether to push the branch and open a pull request}
  - {name: test_command, required: false}
  - {name: visual_checks, options: [auto, always, never], default: auto}

retry: {max_attempts: 2}

steps:
  # The rounds commit whatever has changed. In a person's checkout, as under a host agent, that may be their own work,
  # which the tests and the reviewers would judge too. A host that runs the command itself sets no BATON_CHECKOUT.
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
    command: |
      # The rounds commit no file that they find untracked, yet the tests may pass only with one that the diagnosis left.
      known=.baton/untracked-{{run_id}}
      if [ -d "$known" ]; then
        git ls-files -z --others --exclude-standard |
          while IFS= read -rd '' file; do [ -d "$known/$file" ] || printf '%s\0' "$file"; done | git update-index -z --add --stdin
        rm -r "$known"
      fi
      git rev-parse HEAD

  - id: target
    name: Find the branch to merge into
    command: |
      name={{pr.base}}
      [ -n "$name" ] || name={{base_branch}}
      if git show-ref -q --verify "refs/remotes/origin/$name"; then echo "$name"; fi

  - id: origin
    name: Look for an origin on GitHub
    command: |
      url=$(git config remote.origin.url) || exit 0
      server=${GITHUB_SERVER_URL:-github.com}
      server=${server#*://}
      if [ -n "$GITHUB_REPOSITORY$GITHUB_API_URL" ] || grep -qiF "${server%%[:/]*}" <<< "$url"; then echo origin; fi

  - id: new-branch
    name: Start a branch
    depends_on: [base, target]
    command: '[ "$(git branch --show-current)" = {{branch}} ] || git switch -q --no-track -c {{branch}}'

  - id: known-tests
    uses: test-command
    with: {test_command: "{{test_command}}"}

  - id: rounds
    name: Change, test and review
    type: loop
    depends_on: [new-branch, known-tests]
    until: ALL_UPSTREAM_APPROVED
    max_iterations: 5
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
        depends_on: [strays, known-tests]
        agent: engineer
        session: change
        timeout: 45m
        prompt: |
          Carry out the input `plan`, so that the input `request` is met. Where the code shows the plan to be wrong,
          follow the code and say why. The output of known-tests, if any, is the test command: all of it must pass.

          After the first round your earlier work is committed, and `git diff {{base.output}}` shows it. Mend what
          failed, and every blocker and high issue. If you are sure that an issue is mistaken, leave the code and give
          your proof in the description.

          Stay on this branch. Do not commit or push: Baton does both.
        output:
          schema:
            type: object
            required: [commit_message, title, description]
            properties:
              commit_message: {type: string, minLength: 1, description: "For this round's edits, in the style of git log"}
              title: {type: string, minLength: 1, description: "For the pull request, under 70 characters"}
              description:
                type: string
                description: >-
                  Markdown for the pull request, covering all rounds: the cause or need, what changed, and what a
                  reviewer should look at or you could not check

      - id: commit
        name: Commit
        type: gate
        command: |
          if [ "$(git branch --show-current)" != {{branch}} ]; then
            echo "The checkout left the branch {{branch}}. Switch back to it." >&2
            exit 1
          fi
          strays={{strays.output}}
          git add --update
          git ls-files --others --exclude-standard | { grep -vxFf <(echo "$strays") || true; } | git update-index --add --stdin
          if git diff --cached --quiet {{base.output}}; then
            echo "No file was changed." >&2
            exit 1
          fi
          if ! git -c user.useConfigOnly=true var GIT_COMMITTER_IDENT > /dev/null 2>&1; then
            export GIT_{AUTHOR,COMMITTER}_NAME=Baton GIT_{AUTHOR,COMMITTER}_EMAIL=baton@localhost
          fi
          # GitHub would close an issue for "Fixes #7", and does not for "Fixes issue #7".
          message=$(sed -E 's,(^|[^[:alnum:]])((close[sd]?|fix(e[sd])?|resolve[sd]?)[: ]+)([^ ]*(#|gh-|/issues/|/pull/)[0-9]),\1\2issue \5,gI' <<< {{engineer.output.commit_message}})
          git diff --cached --quiet || git commit -q -F - <<< "$message"
          git log --format='%h %s' {{base.output}}..HEAD

      # A command that was known at the start stays, whatever the change did. A project's first tests are found here.
      - id: runner
        uses: test-command
        with: {test_command: "{{known-tests.output}}"}

      - id: tests
        name: Run the tests
        type: gate
        when: runner.output
        env: {CI: "true", NO_COLOR: "1", TESTS: "{{runner.output}}"}
        command: PATH=$PWD/.venv/bin:$PATH bash -eo pipefail -c "$TESTS" 2>&1 | tail -n 200

      - id: screens
        run_if: not_failed
        uses: screenshots
        with: {request: "{{request}}", since: "{{base.output}}", visual_checks: "{{visual_checks}}"}

      - id: why-full
        name: Look for a reason to call the whole team
        command: |
          if [ {{depth}} = full ]; then echo "depth is full"
          elif [ {{previous.size.output.team}} = full ]; then echo {{previous.size.output.reason}}
          elif [ {{iteration}} -gt 2 ]; then echo "it took more than two rounds"
          elif [ {{tests.status}} != success ]; then echo "no tests were run"
          elif [ {{screens.output.has_interface}} = true ]; then echo "it touches the interface"
          fi

      - id: size
        uses: size
        with: {since: "{{base.output}}", why_full: "{{why-full.output}}"}

      - id: last-look
        name: Find what these reviewers last saw
        command: |
          if [ {{previous.verdict.status}} = success ] && [ {{previous.size.output.team}} = {{size.output.team}} ]
          then echo {{previous.size.output.commit}}
          else echo {{base.output}}
          fi

      - id: change
        uses: diff
        with: {since: "{{base.output}}", seen: "{{last-look.output}}"}

      - id: acceptance
        type: parallel
        steps:
          - id: accept-code
            name: Review the code
            agent: architect
            skill: code-review
            <<: &reviewer {toolsets: [read], output: {schema: review}}
            prompt: |
              Review the diff in the output of `change`. List the mistakes that it makes or leaves.

              If the output of `size` says that the team is light, you are the only reviewer. Then also list what the
              input `request` asks for and does not get, each changed behaviour that no test would catch, and each
              claim in the engineer's description that is untrue.

          - id: accept-tests
            name: Check the proof
            when: size.output.team == 'full'
            agent: qa
            <<: *reviewer
            prompt: |
              Check the diff in the output of `change` against the input `plan`. List each thing that the plan
              requires and that is neither done nor shown to be needless, each changed behaviour that no test would
              catch, and each claim in the engineer's description that is untrue. List nothing outside this change.

          - id: accept-product
            name: Check it as a user
            when: size.output.team == 'full' && also_reviewed_by contains 'product'
            agent: product
            <<: *reviewer
            prompt: |
              Decide whether the diff in the output of `change` gives the person what the input `request` asks for.
              List where it falls short, goes beyond it, or leaves a message or a doc wrong. List nothing else.

          - id: accept-design
            name: Check how it looks
            when: screens.output.has_interface
            agent: designer
            <<: *reviewer
            prompt: |
              Review the screens that the diff in the output of `change` touches, with the pictures listed by
              `screens`. List the visual and accessibility defects that it makes, or that the plan says to fix and it
              leaves.

          - id: accept-security
            name: Check that the holes are closed
            when: also_reviewed_by contains 'security'
            agent: security
            <<: *reviewer
            prompt: |
              Look for a way round each fix in the diff in the output of `change`. List each weakness or leak of
              personal data that the plan says to fix and that is still open by any path, and each that the diff adds.

      - id: verdict
        type: merge_reviews

  # What was checked comes from the steps' own results, so that no model can overstate it.
  - id: description
    name: Describe the pull request
    depends_on: [rounds]
    command: |
      printf '%s\n\n## Checks\n\n' {{engineer.output.description}}
      if [ {{tests.status}} = success ]; then echo "- Tests passed: \`{{runner.output}}\`"
      elif [ {{tests.status}} = failed ]; then echo "- **Tests failed**, and a person let the change through: \`{{runner.output}}\`"
      elif [ {{commit.status}} = success ]; then echo "- **No tests were run**: no test command was found. Set \`test_command\`."
      else echo "- **No tests were run**: a person let the change through."
      fi
      [ -z {{screens.output.note}} ] || echo "- {{screens.output.note}}"
      if [ {{size.output.team}} = light ]; then echo "- Light review, by one model: {{size.output.reason}}."
      elif [ {{size.output.team}} = full ] && [ {{depth}} = auto ]; then echo "- Full review, by the whole team: {{size.output.reason}}."
      elif [ {{size.output.team}} = full ]; then echo "- Full review, by the whole team."
      fi
      if [ {{verdict.output.approved}} = true ]
      then echo "- Model reviewers passed it in review round {{verdict.output.round}}."
      else echo "- **Model reviewers did not pass it**, and a person let it through."
      fi
      open=$(sed '1d; /^ALL_UPSTREAM_APPROVED$/d' <<< {{verdict.output}})
      [ -z "$open" ] || printf '\n## Left open\n\n%s\n' "$open"
      if [ {{closes_issue}} = true ] && [ -n {{event.issue.number}} ] && [ -z {{pr.number}} ]; then
        printf '\nCloses #%s\n' {{event.issue.number}}
      fi
      printf '\nMade by Baton, run %s.\n' {{run_id}}

  # An open pull request keeps its description, and hears of this change in a comment.
  - id: first-description
    name: Describe a new pull request
    depends_on: [description]
    command: '[ -n {{pr.number}} ] || printf %s {{description.output}}'

  - id: open-pr
    name: Open the pull request
    type: open_pr
    depends_on: [first-description, origin]
    when: pull_request && origin.output
    on_fail: pause
    commit: false # What the tests left behind was not reviewed.
    base: "{{target.output}}"
    title: "{{engineer.output.title}}"
    body: "{{first-description.output}}"

  - id: tell
    name: Say what was added
    type: comment
    depends_on: [open-pr]
    when: pr.number && open-pr.status == success
    issue: "{{open-pr.output.number}}"
    body: "{{description.output}}"

  - id: result
    name: Say where the work is
    depends_on: [open-pr]
    run_if: not_failed
    command: |
      if [ {{open-pr.status}} = success ] && [ -n {{open-pr.output}} ]
      then echo "Ready for your review: {{open-pr.output}}"
      elif [ -z {{origin.output}} ] && git config remote.origin.url > /dev/null
      then echo "origin is not on GitHub, so no pull request was opened. To propose the work: git push origin {{branch}}"
      else echo "No pull request was opened. The work is on the branch {{branch}}."
      fi

outputs:
  - {name: result, value: "{{result.output}}"}
  - {name: team, value: "{{size.output.team}}"}
  - {name: caught_in_review, type: json, value: "{{verdict.output.fixed}}"}
