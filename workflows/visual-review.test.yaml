x-files: &files
  site.css: "p { color: #ccc }"
x-issue: &issue '[{"page_or_module": "site.css", "severity": "high", "summary": "The text is too pale."}]'
x-stubs: &stubs
  design: *issue
  clarity: "[]"
  second-reading: *issue
  look-back: It went well.

cases:
  - name: takes screenshots, and fixes what the designer finds
    files: *files
    stubs:
      <<: *stubs
      engineer:
        output: {commit_message: Fix site.css, title: Fix site.css, description: It follows the review.}
        files: {site.css: "p { color: #333 }"}
      accept-code: "[]"
      accept-tests: "[]"
      capture: one picture
      accept-product: "[]"
      accept-design: "[]"
      open-pr: the pull request
    expect:
      path: [design, second-reading, engineer, accept-design, open-pr, look-back]
      outputs:
        result: "Ready for your review: the pull request"
        findings: {contains: The text is too pale.}

  - name: does not take an unreadable review for a clean one
    files: *files
    stubs: {<<: *stubs, design: Looks fine to me., capture: one picture}
    expect:
      status: failed
      steps: {design: failed, engineer: skipped}

  - name: says that it was skipped where there is no interface
    files: {main.c: "int main(void) {}"}
    expect:
      steps: {reviews: skipped, capture: skipped}
      outputs: {visual: "Visual checks were skipped: the project has no interface."}
