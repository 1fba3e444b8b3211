x-files: &files
  test.sh: '[ "$(sh add.sh 2 3)" = 5 ] || { echo "2 + 3 is not 5"; exit 1; }'
  add.sh: echo $(($1 - $2))
x-inputs: &inputs {problem: add subtracts, test_command: sh test.sh}
x-change: &change {commit_message: Add instead of subtracting, title: Fix add, description: The sign was wrong.}
x-stubs: &stubs
  diagnose: {cause: add.sh subtracts., plan: Change the sign.}
  engineer: {output: *change, files: {add.sh: echo $(($1 + $2))}}
  accept-code: "[]"
  accept-tests: "[]"
  accept-product: "[]"
  open-pr: the pull request
  look-back: It went well.

cases:
  - name: goes round until the tests and the reviewers pass it, and closes the issue
    files: *files
    inputs: {test_command: sh test.sh}
    event: {issue: {number: 12, title: add is wrong, body: 2 + 3 gives -1}, comment: {body: /fix}}
    stubs:
      <<: *stubs
      thread: "> 2 + 3 gives -1"
      engineer:
        - {output: *change, files: {add.sh: echo $(($1 * $2))}}
        - {output: *change, files: {add.sh: echo 5}}
        - {output: *change, files: {add.sh: echo $(($1 + $2))}}
      accept-code:
        - '[{"page_or_module": "add.sh", "severity": "blocker", "summary": "It always prints 5."}]'
        - '[{"page_or_module": "test.sh", "severity": "low", "summary": "Only one sum is tested."}]'
    expect:
      path: [diagnose, engineer, tests, engineer, tests, verdict, engineer, tests, verdict, open-pr, look-back]
      steps:
        request: {output_contains: "> 2 + 3 gives -1"}
        baseline: {output_contains: 2 + 3 is not 5}
        rounds: {iterations: 3}
        accept-design: skipped
        description:
          output_contains:
            - "Tests passed: `sh test.sh`"
            - the project has no interface
            - "whole team: it took more than two rounds"
            - Only one sum
            - "Closes #12"
      outputs: {result: "Ready for your review: the pull request", retrospective: It went well.}

  - name: gives a small fix one reviewer, who is then shown only what is new
    files: *files
    inputs: *inputs
    stubs:
      <<: *stubs
      engineer:
        - {output: *change, files: {add.sh: echo 5}}
        - {output: *change, files: {add.sh: echo $(($1 + $2))}}
      accept-code: ['[{"page_or_module": "add.sh", "severity": "blocker", "summary": "It always prints 5."}]', "[]"]
    expect:
      steps:
        change: {output_contains: [since your last review, -echo 5]}
        accept-tests: skipped
        accept-product: skipped
        retro: skipped
        description: {output_contains: "Light review, by one model: the change is small (files changed: 1, lines changed: 2)"}

  - name: calls the whole team when a small fix rewrites a test
    files: *files
    inputs: *inputs
    stubs: {<<: *stubs, engineer: {output: *change, files: {test.sh: "true"}}}
    expect:
      steps:
        accept-tests: success
        description: {output_contains: "Full review, by the whole team: it changes or removes lines of a test"}

  - name: asks a person when the rounds stall, and opens nothing
    files: *files
    inputs: *inputs
    stubs: &stuck
      <<: *stubs
      engineer: {output: *change, files: {add.sh: echo 0}}
    expect:
      status: escalated
      waiting: [rounds]
      steps: {rounds: {iterations: 2}, open-pr: pending}

  - name: says so in the pull request when a person overrules the tests
    files: *files
    inputs: *inputs
    stubs:
      <<: *stuck
      diagnose: {cause: Unknown., plan: Change the sign., question: Which sum is wrong?}
    decisions: [{answer: 2 + 3}, force-pass]
    expect:
      path: [question, engineer, open-pr]
      steps:
        description: {output_contains: ["**Tests failed**", "**Model reviewers did not pass it**"]}

  - name: with confirm_plan, revises the plan with the answer that it was given, and changes nothing until approved
    files: *files
    inputs: {<<: *inputs, confirm_plan: true}
    stubs:
      <<: *stubs
      diagnose:
        - {cause: Unknown., plan: Rewrite it., question: Which sum is wrong?}
        - {cause: add.sh subtracts., plan: Change the sign.}
    decisions: [{answer: 2 + 3}, {revise: Change as little as you can}]
    expect:
      waiting: [confirm]
      steps: {diagnose: {attempts: 2, output_contains: Change the sign.}, engineer: pending}

  - name: without a pull request, leaves the approved work on its branch
    files: *files
    inputs: {<<: *inputs, confirm_plan: true, pull_request: false}
    stubs: *stubs
    decisions: [approve]
    expect:
      steps: {open-pr: skipped, result: {output_contains: The work is on the branch baton/fix-}}

  - name: on a pull request, reads its review threads, keeps its description and comments
    files: *files
    inputs: *inputs
    pr: {number: 7, base: main, head: main}
    stubs: {<<: *stubs, pr.reviews: "## Thread 1 on add.sh:1", open-pr: {number: 7}, tell: the comment}
    expect:
      path: [engineer, open-pr, tell]
      steps:
        request: {output_contains: Thread 1 on add.sh}
        first-description: {output: ""}

  - name: asks no model when the test tool is missing
    files: *files
    inputs: {problem: add subtracts, test_command: no-such-runner test.sh}
    expect:
      status: failed
      steps: {tools: failed, diagnose: skipped}
