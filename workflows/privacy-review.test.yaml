x-files: &files
  login.js: console.log(user.email);
x-issue: &issue '[{"page_or_module": "login.js", "severity": "high", "summary": "An email address is logged."}]'
x-stubs: &stubs
  data-flow: *issue
  consent: "[]"
  second-reading: *issue
  look-back: It went well.

cases:
  - name: finds an address in a log, and removes it
    files: *files
    stubs:
      <<: *stubs
      engineer:
        output: {commit_message: Fix login.js, title: Fix login.js, description: It follows the review.}
        files: {login.js: console.log("signed in");}
      accept-code: "[]"
      accept-tests: "[]"
      accept-security: "[]"
      open-pr: the pull request
    expect:
      path: [data-flow, second-reading, engineer, accept-security, open-pr, look-back]
      steps:
        leads: {output_contains: "Logs that may hold them:\n  login.js:1"}
      outputs:
        result: "Ready for your review: the pull request"
        findings: {contains: An email address is logged.}

  - name: does not take an unreadable review for a clean one
    files: *files
    stubs: {<<: *stubs, consent: Looks fine to me.}
    expect:
      status: failed
      steps: {consent: failed, engineer: skipped}
