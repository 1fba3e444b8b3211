name: architecture-review
version: "1.0"
description: Review the code's structure and how it fails, starting where it changes most, and fix what is serious
tags: [team, review, architecture, refactoring, 架构, 重构, 审查]
trigger:
  command: [/architecture-review, /架构审查]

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

branch_pattern: "baton/architecture-review-{{run_id}}"
resources: {max_tokens: 2500000, max_time: 3h, max_api_calls: 1000}
retry: {max_attempts: 2}

steps:
  - id: request
    uses: parts/start
    with:
      words: "{{scope}}"
      otherwise: Review the architecture of the pull request or, if there is none, of the whole project.

  - id: evidence
    depends_on: [request]
    uses: parts/evidence
    with: {test_command: "{{test_command}}", needs_tests: "{{fix_findings}}"}

  - id: hot-spots
    name: Find the large and the restless files
    depends_on: [request]
    command: |
      echo "Longest files, in lines:"
      { git -c core.quotePath=false grep -Ic '' -- . ':!*.lock' ':!*-lock.*' ':!*.min.js' || true; } |
        awk -F: '{ lines = $NF; sub(/:[0-9]+$/, ""); print lines, $0 }' | sort -rn | sed -n 1,20p
      printf '\nMost often changed, in the last 500 commits:\n'
      git -c core.quotePath=false log -500 --format= --name-only | sed '/^$/d' | sort | uniq -c | sort -rn | sed -n 1,20p

  - id: reviews
    type: parallel
    depends_on: [request, evidence, hot-spots]
    steps:
      - id: structure
        agent: architect
        <<: &reviewer {toolsets: [read], output: {schema: review}}
        prompt: |
          Review the structure of what the output of `request` names, starting from the hot spots. Map its modules and
          their imports. List each cycle, broken boundary and duplicated rule, with a remedy that keeps behaviour the same.

      - id: resilience
        agent: architect
        <<: *reviewer
        prompt: |
          Follow the main paths of what the output of `request` names under a crash halfway, two callers at once, a slow
          dependency and a hundred times the data. List each place that loses data, hangs or grows without bound.

  - id: follow-up
    depends_on: [reviews]
    uses: parts/follow-up
    with:
      request: "{{request.output}}"
      reviews: "{{reviews.output}}"
      fix_findings: "{{fix_findings}}"
      test_command: "{{test_command}}"
      visual_checks: "{{visual_checks}}"

outputs:
  - {name: result, value: "{{follow-up.output.result}}"}
  - {name: findings, value: "{{follow-up.output.findings}}"}
  - {name: retrospective, value: "{{follow-up.output.retrospective}}"}
