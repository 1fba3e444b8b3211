name: cross-review
description: Have a second reader check each reviewer's issues against the code, and merge what stands

inputs:
  - {name: request, description: What the person asked for}
  - {name: reviews, type: json, description: "Each reviewer's list of issues, by the reviewer's name"}

retry: {max_attempts: 2}

steps:
  - id: reviewers
    name: See who found something
    command: |
      node -e '
        const reviews = Object.entries(JSON.parse(require("node:fs").readFileSync(0, "utf8")));
        for (const [reviewer, issues] of reviews) if (issues?.length > 0) console.log(reviewer);
      ' <<< {{reviews}}

  - id: second-reading
    name: Check the issues
    depends_on: [reviewers]
    when: reviewers.output
    for_each: "{{reviewers.output}}"
    agent: architect
    skill: cross-review
    toolsets: [read]
    output: {schema: review}
    prompt: |
      Check the issues that the reviewer {{item}} lists in the input `reviews`, beside the other reviewers' lists.
      Answer with those of its issues that stand, corrected.

  - id: merge
    type: merge_reviews
    depends_on: [second-reading]

  - id: findings
    name: List the findings
    depends_on: [merge]
    run_if: not_failed
    command: |
      issues=$(sed '1d; /^ALL_UPSTREAM_APPROVED$/d' <<< {{merge.output}})
      printf '%s\n' "${issues:-The reviewers found no issue.}"

  # The merge knows each list only by its place among the second readings.
  - id: credited
    name: Credit the first reviewers
    depends_on: [merge]
    run_if: not_failed
    env: {REVIEWERS: "{{reviewers.output}}"}
    output: json
    command: |
      node -e '
        const issues = JSON.parse(require("node:fs").readFileSync(0, "utf8").trim() || "[]");
        const roleOf = (step) => process.env.REVIEWERS.split("\n")[step.split("#")[1] - 1];
        console.log(JSON.stringify(issues.map((issue) => ({ ...issue, source_reviewers: issue.reported_by.map(roleOf) }))));
      ' <<< {{merge.output.issues}}

outputs:
  - {name: issues, type: json, value: "{{credited.output}}"}
  - {name: findings, value: "{{findings.output}}"}
  # False when a blocker or a high issue stands, and empty when there was nothing to check.
  - {name: approved, type: json, value: "{{merge.output.approved}}"}
