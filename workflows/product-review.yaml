name: product-review
version: "1.0"
description: Walk through the product as its users would, list where it fails them, and fix what is serious
tags: [team, review, product, usability, 产品, 体验, 审查]
trigger:
  command: [/product-review, /产品审查]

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

branch_pattern: "baton/product-review-{{run_id}}"
resources: {max_tokens: 2500000, max_time: 3h, max_api_calls: 1000}
retry: {max_attempts: 2}

steps:
  - id: request
    uses: parts/start
    with:
      words: "{{scope}}"
      otherwise: Review the user experience of the pull request or, if there is none, of the whole project.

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
      - id: journeys
        agent: product
        <<: &reviewer {toolsets: [read], output: {schema: review}}
        prompt: |
          Work out who uses what the output of `request` names, and their three main tasks. Follow each through the code
          from first contact to result. List each place where a user is stopped, misled or loses work.

      - id: promises
        agent: product
        <<: *reviewer
        prompt: |
          Compare what the README, the docs, the help and the messages promise with what the code does, within what the
          output of `request` names. List each promise that is broken, and each needed step that nothing explains.

      - id: design
        when: screens.output.has_interface
        agent: designer
        <<: *reviewer
        prompt: |
          Review the screens that the output of `request` names, with the pictures listed by `screens`. List each place
          where the layout, the navigation or a missing state gets in the way of the user's task.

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
