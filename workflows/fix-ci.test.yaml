x-case: &case
  files: {test.sh: '[ "$(sh add.sh 2 3)" = 5 ]', add.sh: echo 0}
  inputs: {test_command: sh test.sh}
  pr: {number: 7, base: main, head: main}
x-stubs: &stubs
  ci.failures: "## Job CI / test\n    2 + 3 is not 5"
  pr.by_baton: "true"
  engineer: {output: {commit_message: Add, description: It printed 0.}, files: {add.sh: expr $1 + $2}}
  push: the pull request
  tell: the comment
  give-up: the comment

cases:
  - <<: *case
    name: pushes a fix to Baton's own pull request
    stubs: *stubs
    expect:
      path: [engineer, tests, push, tell]
      steps:
        message: {output_contains: [Baton pushed a fix, Try 1 of 2, Tests passed]}

  - <<: *case
    name: suggests the fix on a person's pull request
    stubs: {<<: *stubs, pr.by_baton: "false", thread: "> Try 1 of 2 at failure d864c9b0."}
    expect:
      steps:
        push: skipped
        message: {output_contains: [Baton suggests a fix, Try 2 of 2, +expr $1 + $2]}

  - <<: *case
    name: stops after two tries at one failure
    stubs: {<<: *stubs, thread: "> Try 2 of 2 at failure d864c9b0."}
    expect:
      steps: {give-up: success, mend: skipped}

  - <<: *case
    name: asks no model when nothing has failed
    expect:
      outputs: {result: No job has failed on the pull request's latest commit.}
