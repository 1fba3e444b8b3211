x-case: &case
  files: {README.md: A service}
  inputs: {monitor_urls: "http://localhost/"}

cases:
  - <<: *case
    name: says nothing while all is well
    stubs:
      ask: {up: true, summary: Up., results: [{url: "http://localhost/", up: true}]}
    expect:
      steps: {report: skipped}
      outputs: {changes: ""}

  - <<: *case
    name: fails when an address goes down
    stubs:
      ask: {up: false, summary: Down., results: [{url: "http://localhost/", up: false, fault: HTTP 503}]}
    expect:
      status: failed
      steps:
        report: {output: "http://localhost/ is down: HTTP 503."}
