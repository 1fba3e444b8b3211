x-case: &case
  files: {test.sh: '[ "$(sh add.sh 2 3)" = 5 ]', add.sh: expr $1 + $2}
  inputs: {test_command: sh test.sh}
  pr: {number: 7, base: main, head: main}
x-answer: &answer
  commit_message: Add in the shell
  description: It no longer starts expr.
  replies: [{thread: 11, reply: Done.}, {thread: 12, reply: It is tested.}, {thread: 99, reply: Not asked.}]
x-stubs: &stubs
  pr.reviews: "## Thread 11 on add.sh:1\n> Do not use expr.\n\n## Thread 12 on add.sh:1\n> Is it tested?\n\n\
    ## Thread 13 on add.sh:1 (Baton has answered)\n> Why?"
  push: the pull request
  answer: a reply

cases:
  - <<: *case
    name: goes round until each thread is answered and the tests pass
    stubs:
      <<: *stubs
      engineer:
        - {output: {<<: *answer, replies: []}, files: {add.sh: echo $(($1 - $2))}}
        - {output: *answer}
        - {output: *answer, files: {add.sh: echo $(($1 + $2))}}
    expect:
      path: [engineer, engineer, tests, engineer, tests, push, answer, answer]
      steps:
        replies: {output: [{thread: 11, reply: Done.}, {thread: 12, reply: It is tested.}]}
      outputs:
        result: {contains: "Tests passed: `sh test.sh`"}

  - <<: *case
    name: answers and pushes nothing when no change is needed
    stubs: {<<: *stubs, engineer: {output: *answer}}
    expect:
      path: [engineer, answer]
      steps: {push: skipped}
      outputs:
        result: {contains: No file was changed.}

  - <<: *case
    name: leaves a review of a person's pull request to that person
    event: {review: {state: changes_requested}}
    stubs: {<<: *stubs, pr.by_baton: "false"}
    expect:
      steps: {mend: skipped, answer: skipped, tell: skipped}

  - <<: *case
    name: asks no model when there is no review
    expect:
      outputs: {result: There is no review to address.}
