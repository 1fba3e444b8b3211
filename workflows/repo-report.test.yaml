x-files: &files {a.md: one, b.md: two, c.js: three}

cases:
  - name: saves the report once it is approved
    files: *files
    decisions: [approve]
    expect:
      files:
        repo-report.md: {contains: ["Commits: 1.", "- .md: 2", "- c.js: 1"]}

  - name: saves nothing when it is rejected
    files: *files
    decisions: [reject]
    expect:
      status: aborted
      files: {repo-report.md: null}
