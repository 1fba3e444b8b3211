x-files: &files
  wipe.sh: rm -r "$1"/*
x-issue: &issue '[{"page_or_module": "wipe.sh", "severity": "high", "summary": "An empty argument deletes everything."}]'
x-stubs: &stubs
  behaviour: *issue
  security: *issue
  product: "[]"
  structure: "[]"
  privacy: "[]"
  second-reading: *issue
  look-back: It went well.

cases:
  - name: joins two reviewers' reports of one problem, and fixes it
    files: *files
    stubs:
      <<: *stubs
      engineer:
        output: {commit_message: Fix wipe.sh, title: Fix wipe.sh, description: It follows the review.}
        files: {wipe.sh: 'rm -r "${1:?}"/*'}
      accept-code: "[]"
      accept-tests: "[]"
      accept-product: "[]"
      accept-security: "[]"
      open-pr: the pull request
    expect:
      path: [behaviour, second-reading, engineer, accept-security, open-pr, look-back]
      steps:
        merge: {output_contains: "1 new, 0 still open, 0 fixed; 2 of 2 reviewers"}
      outputs:
        result: "Ready for your review: the pull request"
        findings: {contains: An empty argument deletes everything.}

  - name: does not take an unreadable review for a clean one
    files: *files
    stubs: {<<: *stubs, privacy: Looks fine to me.}
    expect:
      status: failed
      steps: {privacy: failed, engineer: skipped}
