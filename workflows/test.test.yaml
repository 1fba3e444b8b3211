x-files: &files {double.sh: echo $(($1 * 2))}
x-inputs: &inputs {test_command: 'for file in *.test.sh; do [ ! -f "$file" ] || sh "$file"; done'}
x-stubs: &stubs
  test-plan: {cases: Doubling 4 gives 8., missing_tests: [Doubling 4 gives 8.]}
  execute: "[]"
  look-back: It went well.

cases:
  - name: adds the missing test
    files: *files
    inputs: *inputs
    stubs:
      <<: *stubs
      engineer:
        output: {commit_message: Test double, title: Test double, description: It had no test.}
        files: {double.test.sh: '[ "$(sh double.sh 4)" = 8 ]'}
      accept-code: "[]"
      accept-tests: "[]"
      open-pr: the pull request
    expect:
      path: [test-plan, execute, engineer, tests, open-pr, look-back]
      steps:
        change: {output_contains: +++ b/double.test.sh}
        accept-product: skipped
      outputs:
        result: {contains: [Ready for your review, Visual checks were skipped]}

  - name: does not take a failed test run for a clean one
    files: *files
    inputs: *inputs
    stubs: {<<: *stubs, execute: I could not run anything.}
    expect:
      status: failed
      steps: {execute: failed, repair: skipped}
