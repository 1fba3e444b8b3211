name: test
version: "1.0"
description: Plan test cases, try them, then add the missing tests and fix what they expose, in a pull request
tags: [team, qa, testing, coverage, 测试, 用例]
trigger:
  command: [/test, /测试]

inputs:
  - name: scope
    description: What to test. Unset, it is the pull request, or else the riskiest parts of the project
    required: false
  - name: test_command
    description: How to run the tests. Unset, it is found from the project's files
    required: false
  - name: visual_checks
    description: Whether to take screenshots and review them. With auto, only where there is an interface
    options: [auto, always, never]
    default: auto

branch_pattern: "baton/test-{{run_id}}"
resources: {max_tokens: 2500000, max_time: 3h, max_api_calls: 1000}
retry: {max_attempts: 2}

steps:
  - id: request
    uses: parts/start
    with:
      words: "{{scope}}"
      otherwise: Test what the issue or pull request is about or, if there is none, the riskiest parts of the project.

  - id: evidence
    depends_on: [request]
    uses: parts/evidence
    with: {test_command: "{{test_command}}"}

  - id: test-plan
    name: Plan the cases
    depends_on: [request, evidence]
    agent: qa
    toolsets: [read]
    prompt: |
      Plan the tests for what the output of `request` names. Read the code and its present tests first. Choose at most
      fifteen cases, the riskiest first.
    output:
      schema:
        type: object
        required: [cases, missing_tests]
        properties:
          cases: {type: string, description: "A Markdown table: set-up, action, expected result, and the test that covers it"}
          missing_tests: {type: array, items: {type: string}, description: The cases that need a new automated test}

  - id: screens
    depends_on: [evidence]
    uses: parts/screenshots
    with: {request: "{{request.output}}", visual_checks: "{{visual_checks}}"}

  - id: execute
    name: Try the cases
    depends_on: [request, evidence, test-plan, screens]
    agent: qa
    toolsets: [read, terminal]
    output: {schema: review}
    prompt: |
      Run each case in the test plan against the real code, on this machine only. Keep scratch files in a temporary
      folder, and change nothing in the repository. List each case that fails, with the command, the expected result
      and the actual one, and each present test that fails. List a case that you could not run as a low issue.

  - id: defects
    type: merge_reviews
    depends_on: [execute]

  - id: repair
    name: Add the tests and fix the defects
    depends_on: [defects]
    when: test-plan.output.missing_tests || !defects.output.approved
    uses: parts/repair
    with:
      request: "{{request.output}}"
      plan: |
        Add these tests, in the project's own framework. If it has none, use the language's standard one.
        {{test-plan.output.missing_tests}}

        They come from this test plan:
        {{test-plan.output.cases}}

        Fix each blocker and high defect below, and any other that a new test exposes.
        {{defects.output}}
      test_command: "{{test_command}}"
      visual_checks: "{{visual_checks}}"

  - id: outcome
    name: Sum up
    depends_on: [repair]
    run_if: not_failed
    command: |
      result={{repair.output.result}}
      printf '%s\n' "${result:-No test is missing and no serious defect was found, so nothing was changed.}" {{screens.output.note}}

  - id: retro
    depends_on: [outcome]
    uses: parts/retro
    with: {request: "{{request.output}}", caught_in_review: "{{repair.output.caught_in_review}}"}

outputs:
  - {name: result, value: "{{outcome.output}}"}
  - {name: cases, value: "{{test-plan.output.cases}}"}
  - {name: findings, value: "{{defects.output}}"}
  - {name: retrospective, value: "{{retro.output}}"}
