x-files: &files
  half.sh: echo $(($1 / 3))
x-issue: &issue '[{"page_or_module": "half.sh", "severity": "high", "summary": "Half of 6 is given as 2."}]'
x-stubs: &stubs
  behaviour: *issue
  completeness: "[]"
  second-reading: *issue
  look-back: It went well.

cases:
  - name: fixes a wrong result
    files: *files
    stubs:
      <<: *stubs
      engineer:
        output: {commit_message: Fix half.sh, title: Fix half.sh, description: It follows the review.}
        files: {half.sh: echo $(($1 / 2))}
      accept-code: "[]"
      accept-tests: "[]"
      accept-product: "[]"
      open-pr: the pull request
    expect:
      path: [behaviour, second-reading, engineer, accept-product, open-pr, look-back]
      outputs:
        result: "Ready for your review: the pull request"
        findings: {contains: Half of 6 is given as 2.}

  - name: does not take an unreadable review for a clean one
    files: *files
    stubs: {<<: *stubs, second-reading: Looks fine to me.}
    expect:
      status: failed
      steps: {second-reading: failed, engineer: skipped}

  - name: changes nothing when the second reader disproves the finding
    files: *files
    stubs: {<<: *stubs, second-reading: "[]"}
    expect:
      steps: {repair: skipped}
      outputs: {result: {contains: nothing was changed}, findings: The reviewers found no issue.}
