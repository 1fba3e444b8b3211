name: visual-review
version: "1.0"
description: Screenshot the interface, review its layout, consistency and accessibility, and fix what is serious
tags: [team, review, design, ui, accessibility, 视觉, 界面, 审查]
trigger:
  command: [/visual-review, /视觉审查]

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

branch_pattern: "baton/visual-review-{{run_id}}"
resources: {max_tokens: 2500000, max_time: 3h, max_api_calls: 1000}
retry: {max_attempts: 2}

steps:
  - id: request
    uses: parts/start
    with:
      words: "{{scope}}"
      otherwise: Review the look and accessibility of the pull request or, if there is none, of the whole project.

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
    when: screens.output.has_interface
    steps:
      - id: design
        agent: designer
        <<: &reviewer {toolsets: [read], output: {schema: review}}
        prompt: |
          Review the screens that the output of `request` names, from the pictures listed by `screens` and from their
          markup and styles. List each defect of layout, consistency and accessibility, with the file that causes it.

      - id: clarity
        agent: product
        <<: *reviewer
        prompt: |
          Look at the screens that the output of `request` names as a first-time user would. List each place where the
          next action is unclear, the words mislead, or an empty, loading or error state is missing.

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
