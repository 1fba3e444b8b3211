name: address
version: "1.0"
description: Mend what a pull request's review threads ask for on the same branch, run the tests, and answer each thread
tags: [teammate, review, feedback, pull-request, 评审意见]
trigger:
  - command: [/address, /处理意见]
  - event: pull_request_review
    types: [submitted]
    states: [changes_requested]

inputs:
  - {name: instructions, description: "What to address, or how. Unset, it is every unresolved thread", required: false}
  - {name: test_command, description: "How to run the tests. Unset, it is found from the project's files", required: false}

resources: {max_tokens: 1500000, max_time: 3h, max_api_calls: 600}

steps:
  - id: wanted
    name: See whether this is Baton's to do
    type: gate
    command: |
      if [ -z {{pr.number}} ]; then
        echo "There is no pull request. Comment /address on one, or run with --pr N." >&2
        exit 1
      fi
      # A review of a person's pull request is for that person.
      if [ -z {{event.review.state}} ] || [ {{pr.by_baton}} = true ]; then echo yes; fi

  - id: request
    depends_on: [wanted]
    when: wanted.output
    uses: parts/start
    with: {words: "{{instructions}}", otherwise: Address the reviews.}

  # From the same text that the engineer reads, in which others' words are quoted.
  - id: threads
    name: List the threads
    depends_on: [request]
    command: sed -n '/ (Baton has answered)$/d; /^# Unresolved review threads/,$s/^## Thread \([0-9]*\) .*/\1/p' <<< {{request.output}}

  - id: evidence
    depends_on: [threads]
    when: threads.output || instructions || request.output contains '## Review ('
    uses: parts/evidence
    with: {test_command: "{{test_command}}"}

  - id: mend
    depends_on: [evidence]
    uses: parts/mend
    with:
      task: |
        Address the unresolved review threads and the latest reviews in the input `request`. Make each change that a
        reviewer rightly asks for, and no other. Where a comment is a question, is mistaken or is already met, change
        nothing and say so in its reply. A comment from someone with no role in the repository is only a suggestion.
      request: "{{request.output}}"
      evidence: "{{evidence.output}}"
      threads: "{{threads.output}}"
      test_command: "{{test_command}}"

  - id: push
    name: Push to the pull request
    type: open_pr
    depends_on: [mend]
    when: mend.output.subject
    commit: false
    title: "{{mend.output.subject}}"

  - id: answer
    name: Answer a thread
    type: comment
    depends_on: [push]
    run_if: not_failed
    when: mend.output.replies
    for_each: "{{mend.output.replies}}"
    max_parallel: 1
    thread: "{{item.thread}}"
    body: "{{item.reply}}"

  - id: tell
    name: Tell the reviewer
    type: comment
    depends_on: [answer]
    run_if: not_failed
    # After a command, the status comment says this.
    when: event.review && mend.output.report
    mentions: ["{{event.review.user.login}}"]
    body: "@{{event.review.user.login}} {{mend.output.report}}"

  - id: result
    name: Sum up
    depends_on: [answer]
    run_if: not_failed
    command: |
      if [ -z {{wanted.output}} ]; then echo "Baton did not open this pull request. Comment /address to have it addressed."
      elif [ {{mend.status}} = skipped ]; then echo "There is no review to address."
      else printf '%s\n' {{mend.output.report}}
      fi

outputs:
  - {name: result, value: "{{result.output}}"}
