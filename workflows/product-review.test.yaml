x-files: &files
  README.md: Run it with --quiet.
x-issue: &issue '[{"page_or_module": "README.md", "severity": "high", "summary": "There is no --quiet."}]'
x-stubs: &stubs
  promises: *issue
  journeys: "[]"
  second-reading: *issue
  look-back: It went well.

cases:
  - name: fixes a broken promise
    files: *files
    stubs:
      <<: *stubs
      engineer:
        output: {commit_message: Fix README.md, title: Fix README.md, description: It follows the review.}
        files: {README.md: Run it with --silent.}
      accept-code: "[]"
      accept-tests: "[]"
      accept-product: "[]"
      open-pr: the pull request
    expect:
      path: [promises, second-reading, engineer, accept-product, open-pr, look-back]
      steps: {design: skipped}
      outputs:
        result: "Ready for your review: the pull request"
        findings: {contains: There is no --quiet.}

  - name: does not take an unreadable review for a clean one
    files: *files
    stubs: {<<: *stubs, journeys: Looks fine to me.}
    expect:
      status: failed
      steps: {journeys: failed, engineer: skipped}
