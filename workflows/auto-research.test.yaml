x-case: &case
  files: {README.md: Notes}
  inputs: {question: "Is SQLite enough for us?"}
x-angles: &angles '["How large can it grow?", "When does it fail?"]'

cases:
  - <<: *case
    name: rewrites a report that cites a page nobody opened
    stubs:
      angles: *angles
      dig: {findings: [{claim: It has one writer., quote: one writer, url: "https://a.example/limits"}], unknown: Our load}
      confirm: {findings: [{claim: "See https://a.example/invented", url: "https://a.example/limits"}], left_out: ""}
      write: ["Yes: [see](https://a.example/invented).", "Yes, with [one writer](https://a.example/limits)."]
    expect:
      steps: {drafts: {iterations: 2}}
      outputs: {report: {contains: one writer}}

  - <<: *case
    name: writes no report without a source
    stubs:
      angles: *angles
      dig: {findings: [], unknown: The web could not be reached.}
    expect:
      status: failed
      steps: {found-sources: failed, report: skipped}
