x-case: &case
  files: {README.md: An app}

cases:
  - <<: *case
    name: goes on from the last report
    last_run: {until: "2020-01-06T08:23:00.000Z", report: "#3 waits for a review."}
    stubs: {write: {headline: The app has a README, report: "#3 was merged."}, publish: the issue}
    expect:
      path: [commits, write, publish]
      steps:
        period: {output_contains: 2020-01-06 to}
        commits: {output_contains: [Start, "Commits in all: 1"]}
        last-report: {output: "#3 waits for a review."}
      outputs: {issue: the issue}

  - <<: *case
    name: opens no issue for an empty report
    stubs: {write: {headline: Nothing, report: ""}}
    expect:
      status: failed
      steps: {publish: skipped}
