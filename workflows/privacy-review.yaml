name: privacy-review
version: "1.0"
description: Trace personal data from collection to deletion, list where it leaks or lingers, and fix what is serious
tags: [team, review, privacy, personal-data, 隐私, 合规, 审查]
private: true
trigger:
  command: [/privacy-review, /隐私审查]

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

branch_pattern: "baton/privacy-review-{{run_id}}"
resources: {max_tokens: 2500000, max_time: 3h, max_api_calls: 1000}
retry: {max_attempts: 2}

steps:
  - id: request
    uses: parts/start
    with:
      words: "{{scope}}"
      otherwise: Review the handling of personal data of the pull request or, if there is none, of the whole project.

  - id: evidence
    depends_on: [request]
    uses: parts/evidence
    with: {test_command: "{{test_command}}", needs_tests: "{{fix_findings}}"}

  - id: leads
    depends_on: [request]
    uses: parts/leads
    with:
      patterns: |
        Personal fields: e_?mail|phone|birth|passport|id_?card|ip_?addr|latitude|device_?id|身份证|手机号
        Logs that may hold them: (log|print|console)[a-z._]*\(.*(user|email|phone|token|password|body|headers)
        Trackers and reporters: gtag|google-analytics|mixpanel|amplitude|posthog|sentry|hotjar|fbq\(|umeng
        Storage on the device: localStorage|document\.cookie|set-?_?cookie|SharedPreferences|UserDefaults
        Consent and deletion: consent|opt.?out|retention|delete_?(user|account)|anonymi[sz]e

  - id: reviews
    type: parallel
    depends_on: [request, evidence, leads]
    steps:
      - id: data-flow
        agent: security
        skill: privacy-master
        <<: &reviewer {toolsets: [read], output: {schema: review}}
        prompt: |
          Trace each kind of personal data in what the output of `request` names, starting from the leads. List each
          place where it is logged, exposed, sent to others or kept without need.

      - id: consent
        agent: product
        skill: privacy-master
        <<: *reviewer
        prompt: |
          Compare what users are told and asked with what the code collects, within what the output of `request` names.
          List each gap in notice, consent, export and deletion.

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
