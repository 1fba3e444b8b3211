x-files: &files {README.md: A service}
x-inputs: &inputs
  deploy_command: echo new > live.txt
  rollback_command: echo old > live.txt
  health_url: http://localhost/health
  test_command: "true"
x-up: &up {up: true, summary: it is up, results: []}
x-down: &down {up: false, summary: "it is down: HTTP 500", results: []}

cases:
  - name: deploys once approved
    files: *files
    inputs: *inputs
    stubs: {ask: *up}
    decisions: [approve]
    expect:
      path: [tests, sign-off, deploy, healthy]
      steps: {rollback: skipped}
      files: {live.txt: new}

  - name: rolls back when the new version is not well
    files: *files
    inputs: *inputs
    stubs: {before/ask: *up, after/ask: *down, restored/ask: *up}
    decisions: [approve]
    expect:
      status: failed
      steps: {healthy: failed, rollback: success, recovered: success}
      files: {live.txt: old}

  - name: touches nothing when the tests fail
    files: *files
    inputs: {<<: *inputs, test_command: "false"}
    stubs: {ask: *up}
    expect:
      status: failed
      steps: {tests: failed, sign-off: skipped, rollback: skipped}
      files: {live.txt: null}
