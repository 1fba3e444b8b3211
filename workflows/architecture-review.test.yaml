x-files: &files
  a.sh: . ./b.sh
  b.sh: . ./a.sh
x-issue: &issue '[{"page_or_module": "b.sh", "severity": "high", "summary": "a.sh and b.sh load each other."}]'
x-stubs: &stubs
  structure: *issue
  resilience: "[]"
  second-reading: *issue
  look-back: It went well.

cases:
  - name: starts from the hot spots, and breaks a cycle
    files: *files
    stubs:
      <<: *stubs
      engineer:
        output: {commit_message: Fix b.sh, title: Fix b.sh, description: It follows the review.}
        files: {b.sh: echo b}
      accept-code: "[]"
      accept-tests: "[]"
      open-pr: the pull request
    expect:
      path: [structure, second-reading, engineer, accept-code, open-pr, look-back]
      steps:
        hot-spots: {output_contains: 1 a.sh}
      outputs:
        result: "Ready for your review: the pull request"
        findings: {contains: a.sh and b.sh load each other.}

  - name: does not take an unreadable review for a clean one
    files: *files
    stubs: {<<: *stubs, resilience: Looks fine to me.}
    expect:
      status: failed
      steps: {resilience: failed, engineer: skipped}
