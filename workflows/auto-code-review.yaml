name: auto-code-review
version: "2.0"
description: Review a pull request or your branch for bugs, security holes and missing tests, cross-check the findings, and post them on their lines
tags: [task, review, code-review, pull-request, 代码审查, 评审, 代码]
trigger:
  - command: [/code-review, /代码审查]
  - event: pull_request
    types: [opened, reopened, synchronize]

inputs:
  - {name: focus, description: What to look at most closely, required: false}
  - name: review_base
    description: The branch or commit to compare with. Unset, the pull request's base, or else the default branch
    required: false

concurrency: cancel
resources: {max_tokens: 1200000, max_time: 1h, max_api_calls: 400}
retry: {max_attempts: 2}

steps:
  - id: request
    uses: parts/start
    with: {words: "{{focus}}", otherwise: Review this change.}

  - id: reviewed
    name: Find the last review
    when: event.action == 'synchronize'
    command: printf %s {{pr.reviewed}}

  - id: base
    name: Find what to compare with
    depends_on: [request, reviewed]
    run_if: not_failed
    command: |
      # After a rebase or a merge, what is new since the last review is not the author's alone.
      last={{reviewed.output}}
      if [ -n "$last" ] && git merge-base --is-ancestor "$last" HEAD 2> /dev/null && [ -z "$(git rev-list --merges "$last..HEAD")" ]; then
        echo "$last"
        exit
      fi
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
        prompt: |
          Review the diff in the output of `change`. List the mistakes that it makes, each with its file and line.
          If `request` has unresolved threads raised by correctness, list again, in the same words, each that still stands.

      - id: security
        agent: security
        <<: *reviewer
        prompt: |
          Review the diff in the output of `change`. List only the weaknesses that it adds or exposes.
          If `request` has unresolved threads raised by security, list again, in the same words, each that still stands.

      - id: tests
        agent: qa
        <<: *reviewer
        prompt: |
          Review the diff in the output of `change`. List each changed behaviour that no test would catch, and each
          test that it weakens.
          If `request` has unresolved threads raised by tests, list again, in the same words, each that still stands.

  - id: cross-review
    depends_on: [reviews]
    uses: parts/cross-review
    with:
      request: |
        {{request.output}}

        In scope are the unresolved threads, whose words must stay as they are, and what this change causes:
        {{change.output}}
      reviews: "{{reviews.output}}"

  - id: issues
    name: Take the issues that stand
    depends_on: [cross-review]
    command: printf %s {{cross-review.output.issues}}

  - id: findings
    type: merge_reviews
    depends_on: [issues]
    from: [issues]

  - id: post
    name: Post the review
    type: review
    depends_on: [findings]
    when: pr.number
    from: [findings]

  - id: review
    name: Sum up
    depends_on: [findings]
    run_if: not_failed
    command: |
      if [ -z {{change.output}} ]; then echo "There is no change to review."; exit; fi
      if [ {{findings.output.approved}} = false ]; then verdict="changes are needed"; else verdict="nothing serious found"; fi
      issues=$(sed '1d; /^ALL_UPSTREAM_APPROVED$/d' <<< {{findings.output}})
      printf '## Review of %s: %s\n\n%s\n\n' "$(git rev-parse --short HEAD)" "$verdict" "${issues:-The reviewers found no issue.}"
      echo "Models read the change for correctness, security and tests. They ran nothing."

outputs:
  - {name: review, value: "{{review.output}}"}
