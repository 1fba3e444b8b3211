x-case: &case
  files: {half.sh: echo $(($1 / 2))}
  pr: {number: 7, base: main, head: thirds}
x-issue: &issue '[{"page_or_module": "half.sh", "severity": "high", "summary": "It divides by three."}]'
x-stubs: &stubs
  request: {output: Review this change., files: {half.sh: echo $(($1 / 3)), new.sh: not yet tracked}}
  correctness: *issue
  security: "[]"
  tests: "[]"
  second-reading: *issue
  post: the review

cases:
  - <<: *case
    name: posts the checked findings at once, credited to their reviewer
    stubs: *stubs
    expect:
      path: [correctness, second-reading, post]
      steps:
        change: {output_contains: [+echo $(($1 / 3)), +not yet tracked]}
      outputs:
        review: {contains: [changes are needed, It divides by three., "reviewers: correctness"]}

  - <<: *case
    name: posts nothing when a reviewer gives no readable answer
    stubs: {<<: *stubs, security: Looks fine to me.}
    expect:
      status: failed
      steps: {post: skipped}

  - <<: *case
    name: does not review one branch as another's pull request
    env: {GITHUB_ACTIONS: ""}
    expect:
      status: failed
      steps: {checkout: failed}

  - <<: *case
    name: asks no model when nothing changed
    pr: {number: 7, base: main, head: main}
    expect:
      steps: {post: skipped}
      outputs: {review: There is no change to review.}
