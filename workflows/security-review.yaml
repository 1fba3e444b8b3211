name: security-review
version: "1.0"
description: Look for weaknesses that an attacker could use, in code, secrets and CI, and fix what is serious
tags: [team, review, security, vulnerability, 安全, 漏洞, 审查]
private: true
trigger:
  command: [/security-review, /安全审查]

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

branch_pattern: "baton/security-review-{{run_id}}"
resources: {max_tokens: 2500000, max_time: 3h, max_api_calls: 1000}
retry: {max_attempts: 2}

steps:
  - id: request
    uses: parts/start
    with:
      words: "{{scope}}"
      otherwise: Review the security of the pull request or, if there is none, of the whole project.

  - id: evidence
    depends_on: [request]
    uses: parts/evidence
    with: {test_command: "{{test_command}}", needs_tests: "{{fix_findings}}"}

  - id: leads
    depends_on: [request]
    uses: parts/leads
    with:
      patterns: |
        Possible secrets: BEGIN [A-Z ]*PRIVATE KEY|AKIA[0-9A-Z]{16}|gh[pousr]_[0-9a-z]{30}|(secret|password|token|api_?key)["']? *[:=] *["'][^"' ]{8}
        Code and commands from text: (eval|exec|execSync|system|popen)\(|shell *[=:] *true|pickle\.load|yaml\.load\(|unserialize\(
        Queries from text: (select .* from|insert into|update .* set|delete from) .*(\$\{|["'] *\+|%s|\{[a-z_]+\})
        Raw markup: innerHTML|v-html|html_safe|mark_safe|\| *safe
        Checks turned off: verify *= *false|rejectUnauthorized *: *false|InsecureSkipVerify|csrf_exempt|allow-origin.*\*
        CI that meets strangers: pull_request_target|github\.event\.(issue|comment|pull_request)\.(title|body|head)

  - id: reviews
    type: parallel
    depends_on: [request, evidence, leads]
    steps:
      - id: attack-surface
        agent: security
        <<: &reviewer {toolsets: [read], output: {schema: review}}
        prompt: |
          Find the entry points of what the output of `request` names, and follow outside input to where it is used. The
          leads are a start, not the limit. List each weakness in access control, sessions and the handling of input.

      - id: supply-chain
        agent: security
        <<: *reviewer
        prompt: |
          Review the secrets, settings, containers, dependencies and CI of what the output of `request` names. List each
          exposed credential, unsafe default, needless permission and way for a stranger's code to run.

  - id: follow-up
    depends_on: [reviews]
    uses: parts/follow-up
    with:
      request: "{{request.output}}"
      reviews: "{{reviews.output}}"
      also_reviewed_by: security
      fix_findings: "{{fix_findings}}"
      test_command: "{{test_command}}"
      visual_checks: "{{visual_checks}}"

outputs:
  - {name: result, value: "{{follow-up.output.result}}"}
  - {name: findings, value: "{{follow-up.output.findings}}"}
  - {name: retrospective, value: "{{follow-up.output.retrospective}}"}
