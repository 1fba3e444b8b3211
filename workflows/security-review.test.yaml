x-files: &files
  server.js: eval(request.query.sum);
x-issue: &issue '[{"page_or_module": "server.js", "severity": "high", "summary": "A query is run as code."}]'
x-stubs: &stubs
  attack-surface: *issue
  supply-chain: "[]"
  second-reading: *issue
  look-back: It went well.

cases:
  - name: finds an injection, and closes it
    files: *files
    stubs:
      <<: *stubs
      engineer:
        output: {commit_message: Fix server.js, title: Fix server.js, description: It follows the review.}
        files: {server.js: Number(request.query.sum);}
      accept-code: "[]"
      accept-tests: "[]"
      accept-security: "[]"
      open-pr: the pull request
    expect:
      path: [attack-surface, second-reading, engineer, accept-security, open-pr, look-back]
      steps:
        leads: {output_contains: "Code and commands from text:\n  server.js:1"}
      outputs:
        result: "Ready for your review: the pull request"
        findings: {contains: A query is run as code.}

  - name: does not take an unreadable review for a clean one
    files: *files
    stubs: {<<: *stubs, supply-chain: Looks fine to me.}
    expect:
      status: failed
      steps: {supply-chain: failed, engineer: skipped}

  - name: only reports when fix_findings is off
    files: *files
    inputs: {fix_findings: false}
    stubs: *stubs
    expect:
      steps: {repair: skipped}
      outputs: {result: {contains: Serious issues were found}, findings: {contains: A query is run as code.}}
