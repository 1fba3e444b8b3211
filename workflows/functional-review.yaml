name: functional-review
version: "1.0"
description: Check that each feature does what it should, on bad input and in failure too, and fix what is serious
tags: [team, review, qa, correctness, 功能, 审查]
trigger:
  command: [/functional-review, /功能审查]

inputs:
  - name: scope
    description: What to review. Unset, it is the pull request, or else the whole project
    required: false
  - name: fix_findings
    description: Whether to fix serious findings and open a pull request, or only to report
    default: true
  - name: test_command
    description: How to run the tests. Unset, it is found from the project's files
    required: false
  - name: visual_checks
    description: Whether to take screenshots and review them. With auto, only where there is an interface
    options: [auto, always, never]
    default: auto

branch_pattern: "baton/functional-review-{{run_id}}"
resources: {max_tokens: 2500000, max_time: 3h, max_api_calls: 1000}
retry: {max_attempts: 2}

steps:
  - id: request
    uses: parts/start
    with:
      words: "{{scope}}"
      otherwise: Review the behaviour of the pull request or, if there is none, of the whole project.

  - id: evidence
    depends_on: [request]
    uses: parts/evidence
    with: {test_command: "{{test_command}}", needs_tests: "{{fix_findings}}"}

  - id: screens
    depends_on: [evidence]
    uses: parts/screenshots
    with: {request: "{{request.output}}", visual_checks: "{{visual_checks}}"}

  - id: reviews
    type: parallel
    depends_on: [request, evidence, screens]
    steps:
      - id: behaviour
        agent: qa
        <<: &reviewer {toolsets: [read], output: {schema: review}}
        prompt: |
          Trace each feature that the output of `request` names through the code, with ordinary, boundary and bad input,
          and with each dependency failing. List each wrong result, crash or loss of data, and each test that fails.

      - id: completeness
        agent: product
        <<: *reviewer
        prompt: |
          Compare each feature that the output of `request` names with its docs and its requirements. List what is
          missing, half built or cannot be reached, and each rule that two parts of the product apply differently.

  - id: follow-up
    depends_on: [reviews]
    uses: parts/follow-up
    with:
      request: "{{request.output}}"
      reviews: "{{reviews.output}}"
      also_reviewed_by: product
      fix_findings: "{{fix_findings}}"
      test_command: "{{test_command}}"
      visual_checks: "{{visual_checks}}"

outputs:
  - {name: result, value: "{{follow-up.output.result}}"}
  - {name: findings, value: "{{follow-up.output.findings}}"}
  - {name: visual, value: "{{screens.output.note}}"}
  - {name: retrospective, value: "{{follow-up.output.retrospective}}"}
