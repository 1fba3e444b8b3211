name: fix
version: "1.0"
description: Find the cause of a bug, fix it with a test, pass review, and open a pull request
tags: [team, bug, repair, pull-request, 修复, 缺陷]
trigger:
  command: [/fix, /修复]

inputs:
  - name: problem
    description: What is wrong. Unset, it is the issue that the command was typed on, or else the failing tests
    required: false
  - name: test_command
    description: How to run the tests. Unset, it is found from the project's files
    required: false
  - name: visual_checks
    description: Whether to take screenshots and review them. With auto, only where there is an interface
    options: [auto, always, never]
    default: auto
  - name: depth
    description: With auto, a small change gets one reviewer and no retrospective. With full, always the whole team
    options: [auto, full]
    default: auto
  - name: confirm_plan
    description: Whether a person approves the plan before any code is written. Unset, only a run at a terminal asks
    type: boolean
    required: false
  - name: pull_request
    description: With false, the work stays on its branch and nothing is pushed
    default: true

branch_pattern: "baton/fix-{{run_id}}"
resources: {max_tokens: 2000000, max_time: 3h, max_api_calls: 800}
retry: {max_attempts: 2}

steps:
  - id: request
    uses: parts/start
    with:
      words: "{{problem}}"
      otherwise: Fix the problem that the issue describes or, if there is no issue, the tests that fail.

  - id: evidence
    depends_on: [request]
    uses: parts/evidence
    with: {test_command: "{{test_command}}", keep_later_files: true}

  - id: diagnose
    name: Find the cause
    depends_on: [request, evidence]
    agent: architect
    session: change
    toolsets: [read, terminal]
    prompt: |
      Reproduce the problem in the output of `request`, find its cause, and plan the fix. Change no file.

      Ask a question only if you cannot tell what is wrong, or what the right behaviour is, from the request, the code,
      the tests and the docs. Give your best plan even then.
    output:
      schema:
        type: object
        required: [cause, plan]
        properties:
          cause: {type: string, description: "How to reproduce it, and why it happens, with file and line"}
          plan: {type: string, description: "Numbered tasks in Markdown, with the test that will prove the fix"}
          question: {type: [string, "null"], description: Leave this out unless you must ask}

  - id: question
    name: Ask what only a person knows
    type: user_input
    depends_on: [diagnose]
    when: diagnose.output.question
    timeout: 7d
    prompt: "{{diagnose.output.question}}"

  - id: confirm
    name: Confirm the plan
    type: approve
    depends_on: [question]
    run_if: not_failed
    when: confirm_plan == true || (confirm_plan == null && at_terminal)
    approvers: writers
    prompt: |
      Fix it in this way?

      {{diagnose.output.cause}}

      {{diagnose.output.plan}}

  - id: repair
    depends_on: [confirm]
    run_if: not_failed
    uses: parts/repair
    session: change
    with:
      request: |
        {{request.output}}

        {{diagnose.output.question}}
        {{question.output}}
      plan: |
        {{diagnose.output.cause}}

        {{diagnose.output.plan}}
      depth: "{{depth}}"
      also_reviewed_by: product
      closes_issue: true
      pull_request: "{{pull_request}}"
      test_command: "{{test_command}}"
      visual_checks: "{{visual_checks}}"

  - id: retro
    depends_on: [repair]
    when: repair.output.team != 'light'
    uses: parts/retro
    with: {request: "{{request.output}}", caught_in_review: "{{repair.output.caught_in_review}}"}

outputs:
  - {name: result, value: "{{repair.output.result}}"}
  - {name: retrospective, value: "{{retro.output}}"}
