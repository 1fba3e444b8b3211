name: fix-ci
version: "1.0"
description: Read the failing logs of a pull request's CI, and push a fix to Baton's own pull request or suggest one on another's
tags: [teammate, ci, logs, pull-request, 持续集成]
trigger:
  - command: [/fix-ci, /修复ci]
  - event: workflow_run
    types: [completed]
    conclusions: [failure]

inputs:
  - {name: hint, description: What you know of the failure, required: false}
  - {name: test_command, description: "How to run the tests. Unset, it is found from the project's files", required: false}

resources: {max_tokens: 1500000, max_time: 3h, max_api_calls: 600}

steps:
  - id: failures
    name: Read the failing logs
    when: pr.number
    command: |
      # CI runs again on a newer commit, so a failure of an older one needs no fix.
      tip=$(git rev-parse -q --verify refs/remotes/origin/{{pr.head}} || true)
      if [ -n {{event.workflow_run.id}} ] && [ -n "$tip" ] && ! git merge-base --is-ancestor "$tip" HEAD; then exit; fi
      printf %s {{ci.failures}}

  # One failure is one set of failing jobs and steps. A pushed try is known by its commit, and any other by its comment.
  - id: try
    name: Count the earlier tries
    depends_on: [failures]
    when: failures.output
    output: json
    command: |
      id=$(grep '^## Job ' <<< {{failures.output}} | sort | git hash-object --stdin | cut -c1-8)
      pushed=$(git log --format=%B origin/{{pr.base}}..HEAD | { grep -cx "CI-failure: $id" || true; })
      told=$(sed -n "s/^> Try \([12]\) of 2 at failure $id\.$/\1/p" <<< {{thread}})
      most=$(printf '%s\n' "$pushed" $told | sort -n | tail -n 1)
      echo "{\"failure\": \"$id\", \"number\": $((most + 1)), \"pushes\": {{pr.by_baton}} }"

  - id: give-up
    name: Leave it to a person
    type: comment
    depends_on: [try]
    when: try.output.number > 2
    body: CI still fails in the same place after two tries, so Baton leaves this failure to you.

  - id: request
    depends_on: [try]
    when: try.output.number <= 2
    uses: parts/start
    with: {words: "{{hint}}", otherwise: Make CI pass.}

  - id: evidence
    depends_on: [request]
    uses: parts/evidence
    with: {test_command: "{{test_command}}"}

  - id: mend
    depends_on: [evidence]
    uses: parts/mend
    with:
      task: |
        Find why the CI jobs in the input `evidence` fail, and mend the cause with the smallest change. Run the failing
        command yourself where you can. Never weaken a test or a check to get it to pass. If the cause is not in this
        branch, as with an outage or a flaky test, change nothing and say so.
      request: "{{request.output}}"
      evidence: |
        {{failures.output}}

        On this machine:
        {{evidence.output}}
      trailer: "CI-failure: {{try.output.failure}}"
      test_command: "{{test_command}}"

  - id: push
    name: Push to the pull request
    type: open_pr
    depends_on: [mend]
    when: mend.output.subject && try.output.pushes
    commit: false
    title: "{{mend.output.subject}}"

  - id: message
    name: Write the comment
    depends_on: [push]
    run_if: not_failed
    when: mend.output.report
    command: |
      if [ -z {{mend.output.subject}} ]; then echo "Baton read the failing logs, and has no fix."
      elif [ {{push.status}} = success ]; then echo "Baton pushed a fix for the failing CI."
      else echo "Baton suggests a fix for the failing CI."
      fi
      printf '\nTry %s of 2 at failure %s.\n\n%s\n' {{try.output.number}} {{try.output.failure}} {{mend.output.report}}
      if [ -n {{mend.output.subject}} ] && [ {{push.status}} != success ]; then
        printf '\nTo take it, run `baton sync`, then `baton apply %s` on this branch.\n\n~~~~~~~~diff\n' {{run_id}}
        git diff --no-color --no-ext-diff HEAD~ HEAD
        echo '~~~~~~~~'
      fi

  - id: tell
    name: Comment
    type: comment
    depends_on: [message]
    body: "{{message.output}}"

  - id: result
    name: Sum up
    depends_on: [tell, give-up]
    run_if: not_failed
    command: |
      if [ -z {{pr.number}} ]; then echo "This is about no pull request, so nothing was done."
      elif [ -z {{failures.output}} ]; then echo "No job has failed on the pull request's latest commit."
      elif [ {{give-up.status}} = success ]; then echo "Two tries have failed, so nothing was done."
      else printf '%s %s\n' "$(sed -n 1p <<< {{message.output}})" {{tell.output}}
      fi

outputs:
  - {name: result, value: "{{result.output}}"}
