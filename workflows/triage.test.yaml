x-case: &case
  files: {README.md: An app}
  event: {issue: {number: 12, user: {login: reporter}}}

cases:
  - <<: *case
    name: labels the issue, and asks for what is missing
    stubs: {sort: {labels: [bug], reply: "Which version? This may be #3."}, label: bug, reply: the comment}
    expect:
      path: [sort, label, reply]
      outputs: {labels: bug}

  - <<: *case
    name: says nothing on an issue that is complete
    stubs: {sort: {labels: [bug]}, label: bug}
    expect:
      steps: {reply: skipped}

  - <<: *case
    name: posts nothing when a label is refused
    stubs: {sort: {labels: [approved], reply: Approved.}, label: {fail: not allowed}}
    expect:
      status: failed
      steps: {reply: skipped}
