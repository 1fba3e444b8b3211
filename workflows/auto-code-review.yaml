name: auto-code-review
version: "1.0"
description: Review a pull request or your branch for bugs, security holes and missing tests, cross-check the findings, and post them once you approve
tags: [task, review, code-review, pull-request, 代码审查, 评审, 代码]
trigger:
  - command: [/code-review, /代码审查]
  - event: pull_request
    types: [opened, ready_for_review]

inputs:
  - {name: focus, description: What to look at most closely, required: false}
  - name: review_base
    description: The branch or commit to compare with. Unset, the pull request's base, or else the default branch
    required: false
  - name: confirm_review
    description: Whether a person approves the review before it is posted on the pull request
    default: true

concurrency: cancel
resources: {max_tokens: 1200000, max_time: 1h, max_api_calls: 400}
retry: {max_attempts: 2}

steps:
  - id: request
    uses: parts/start
    with: {words: "{{focus}}", otherwise: Review this change.}

  - id: base
    name: Find what to compare with
    depends_on: [request]
    command: |
      if [ -n {{review_base}} ]; then names=({{review_base}} origin/{{review_base}})
      elif [ -n {{pr.base}} ]; then names=(origin/{{pr.base}} {{pr.base}})
      else names=(origin/HEAD origin/main origin/master main master)
      fi
      for name in "${names[@]}"; do
        git rev-parse -q --verify --end-of-options "$name^{commit}" && exit
      done
      echo "There is nothing to compare with: tried ${names[*]}. Set review_base." >&2
      exit 1

  - id: change
    depends_on: [base]
    uses: parts/diff
    with: {since: "{{base.output}}", untracked: true}

  - id: reviews
    type: parallel
    depends_on: [request, change]
    when: change.output
    steps:
      - id: correctness
        agent: architect
        skill: code-review
        <<: &reviewer {toolsets: [read], output: {schema: review}}
        prompt: Review the diff in the output of `change`. List the mistakes that it makes, each with its file and line.

      - id: security
        agent: security
        <<: *reviewer
        prompt: Review the diff in the output of `change`. List only the weaknesses that it adds or exposes.

      - id: tests
        agent: qa
        <<: *reviewer
        prompt: |
          Review the diff in the output of `change`. List each changed behaviour that no test would catch, and each
          test that it weakens.

  - id: cross-review
    depends_on: [reviews]
    uses: parts/cross-review
    with:
      request: |
        {{request.output}}

        Only what this change causes is in scope:
        {{change.output}}
      reviews: "{{reviews.output}}"

  - id: review
    name: Write the review
    depends_on: [cross-review]
    run_if: not_failed
    command: |
      if [ -z {{change.output}} ]; then echo "There is no change to review."; exit; fi
      if [ {{cross-review.output.approved}} = false ]; then verdict="changes are needed"; else verdict="nothing serious found"; fi
      printf '## Review of %s: %s\n\n%s\n\n' "$(git rev-parse --short HEAD)" "$verdict" {{cross-review.output.findings}}
      echo "Models read the change for correctness, security and tests. They ran nothing."

  - id: sign-off
    type: approve
    depends_on: [review]
    when: pr.number && change.output && confirm_review
    prompt: |
      {{review.output}}

      Post this on pull request {{pr.number}}?

  - id: post
    type: comment
    depends_on: [sign-off]
    run_if: not_failed
    when: pr.number && change.output
    body: "{{review.output}}"

outputs:
  - {name: review, value: "{{review.output}}"}
