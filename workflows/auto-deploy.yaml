name: auto-deploy
version: "1.0"
description: Test, wait for approval, deploy with your command, check the service's health, and roll back if it is not well
tags: [task, deploy, release, rollback, 部署, 上线, 发布, 回滚]
trigger:
  command: [/deploy, /部署]

# A slash command's text fills the first input, so that one is never run.
inputs:
  - {name: note, description: A note for whoever approves, required: false}
  - {name: deploy_command, description: "Builds and deploys the checkout, whose commit is in COMMIT"}
  - {name: rollback_command, description: Brings back the version that ran before}
  - {name: health_url, description: An address that answers with 2xx when the service is well}
  - {name: health_text, description: Text that a healthy answer holds, required: false}
  - {name: health_wait, description: Seconds that the service has to become well, type: number, default: 60}
  - name: test_command
    description: How to run the tests. Unset, it is found from the project's files
    required: false

resources: {max_time: 2h}
error_handling: {notify: true}

steps:
  - id: commit
    name: Check the checkout
    type: gate
    command: |
      if [ -n "$(git status --porcelain --untracked-files=no)" ]; then
        echo "There are uncommitted changes. Commit or stash them, so that what is deployed is a commit." >&2
        exit 1
      fi
      if [ -z {{deploy_command}} ] || [ -z {{rollback_command}} ]; then
        echo "Set both deploy_command and rollback_command." >&2
        exit 1
      fi
      git rev-parse HEAD

  - id: subject
    command: git log -1 --format='%h %s'

  - id: runner
    uses: parts/test-command
    with: {test_command: "{{test_command}}"}

  - id: tests
    name: Run the tests
    type: gate
    depends_on: [commit, runner]
    env: {CI: "true", TESTS: "{{runner.output}}"}
    command: |
      if [ -z "$TESTS" ]; then echo "No tests were run: no test command was found."; exit; fi
      PATH=$PWD/.venv/bin:$PATH bash -eo pipefail -c "$TESTS" >&2
      echo "The tests pass: $TESTS"

  - id: untracked
    name: List the files that are in no commit
    depends_on: [tests]
    command: |
      git -c core.quotePath=false ls-files --others --exclude-standard --directory --no-empty-directory | awk '
        NR <= 10 { names = names (NR > 1 ? ", " : "") $0 }
        END { print (NR ? "These are in no commit, and may be deployed too: " names (NR > 10 ? " and " NR - 10 " more" : "") : "No file is untracked.") }'

  - id: before
    name: See how the service is now
    uses: parts/probe
    with: {urls: "{{health_url}}", expected_text: "{{health_text}}", patience: 0}

  - id: sign-off
    type: approve
    depends_on: [subject, tests, untracked, before]
    prompt: |
      Deploy {{subject.output}} from {{branch}}? {{note}}

      - {{tests.output}}
      - {{untracked.output}}
      - Now, {{before.output.summary}}
      - Deploys with: {{deploy_command}}
      - Rolls back with: {{rollback_command}}

  # The wait may have been long, and the checkout is the person's own.
  - id: unchanged
    name: Check that this is what was approved
    type: gate
    depends_on: [sign-off]
    command: |
      if [ "$(git rev-parse HEAD)" != {{commit.output}} ] || ! git diff --quiet HEAD; then
        echo "The checkout is no longer the commit that was approved, {{commit.output}}." >&2
        exit 1
      fi

  - id: deploy
    depends_on: [unchanged]
    once: true
    secrets: [DEPLOY_TOKEN]
    env: {COMMIT: "{{commit.output}}", DEPLOY: "{{deploy_command}}"}
    command: bash -eo pipefail -c "$DEPLOY"

  - id: after
    name: Wait for the service
    depends_on: [deploy]
    uses: parts/probe
    with: {urls: "{{health_url}}", expected_text: "{{health_text}}", patience: "{{health_wait}}"}

  - id: healthy
    type: gate
    depends_on: [after]
    command: |
      echo {{after.output.summary}}
      [ {{after.output.up}} = true ]

  - id: rollback
    depends_on: [deploy, healthy]
    run_if: failure
    when: deploy.status != skipped
    once: true
    secrets: [DEPLOY_TOKEN]
    env: {COMMIT: "{{commit.output}}", ROLLBACK: "{{rollback_command}}"}
    command: bash -eo pipefail -c "$ROLLBACK"

  - id: restored
    name: Wait for the old version
    depends_on: [rollback]
    run_if: always
    when: rollback.status == success
    uses: parts/probe
    with: {urls: "{{health_url}}", expected_text: "{{health_text}}", patience: "{{health_wait}}"}

  - id: recovered
    type: gate
    depends_on: [restored]
    run_if: always
    when: restored.status == success
    command: |
      echo "After the rollback, {{restored.output.summary}}"
      [ {{restored.output.up}} = true ]

outputs:
  - {name: result, value: "Deployed {{subject.output}}. {{after.output.summary}}"}
