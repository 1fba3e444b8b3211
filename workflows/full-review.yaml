name: full-review
version: "1.0"
description: Review product, behaviour, design, architecture, security and privacy at once, merge the findings, and fix what is serious
tags: [team, review, audit, release, 全审查, 全面, 审查]
private: true
trigger:
  command: [/full-review, /全审查]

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

branch_pattern: "baton/full-review-{{run_id}}"
resources: {max_tokens: 4000000, max_time: 4h, max_api_calls: 1600}
retry: {max_attempts: 2}

steps:
  - id: request
    uses: parts/start
    with:
      words: "{{scope}}"
      otherwise: Review every side of the pull request or, if there is none, of the whole project.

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
      - id: product
        agent: product
        <<: &reviewer {toolsets: [read], output: {schema: review}}
        prompt: |
          Follow the main user tasks of what the output of `request` names. List each place where a user is stopped or
          misled, and each promise in the docs that the code breaks.

      - id: behaviour
        agent: qa
        <<: *reviewer
        prompt: |
          Trace what the output of `request` names with ordinary, boundary and bad input. List each wrong result, crash
          or loss of data, and each test that fails.

      - id: design
        when: screens.output.has_interface
        agent: designer
        <<: *reviewer
        prompt: |
          Review the screens that the output of `request` names, with the pictures listed by `screens`. List each defect
          of layout, consistency and accessibility.

      - id: structure
        agent: architect
        <<: *reviewer
        prompt: |
          Review the structure of what the output of `request` names, and how it behaves under failure and load. List
          each flaw, with its concrete cost.

      - id: security
        agent: security
        <<: *reviewer
        prompt: |
          Follow outside input through what the output of `request` names, and check its secrets and CI. List each
          weakness that an attacker could use.

      - id: privacy
        agent: security
        skill: privacy-master
        <<: *reviewer
        prompt: |
          Trace the personal data in what the output of `request` names. List each place where it is exposed, shared or
          kept without need or notice.

  - id: follow-up
    depends_on: [reviews]
    uses: parts/follow-up
    with:
      request: "{{request.output}}"
      reviews: "{{reviews.output}}"
      also_reviewed_by: product, security
      fix_findings: "{{fix_findings}}"
      test_command: "{{test_command}}"
      visual_checks: "{{visual_checks}}"

outputs:
  - {name: result, value: "{{follow-up.output.result}}"}
  - {name: findings, value: "{{follow-up.output.findings}}"}
  - {name: visual, value: "{{screens.output.note}}"}
  - {name: retrospective, value: "{{follow-up.output.retrospective}}"}
