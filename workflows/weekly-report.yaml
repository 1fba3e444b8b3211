name: weekly-report
version: "1.0"
description: Sum up the week's commits, pull requests and issues in one issue, which follows on from last week's and closes it
tags: [teammate, report, weekly, summary, 周报]
trigger:
  - schedule: "23 8 * * 1"
  - command: [/weekly-report, /周报]

inputs:
  - {name: report_focus, description: "What the readers care about most, and their language", required: false}

resources: {max_tokens: 300000, max_time: 30m, max_api_calls: 10}
retry: {max_attempts: 2}

steps:
  # From the last report on, so that a week in which none was made is not left out.
  - id: period
    name: Find the period
    env: {SINCE: "{{last_run.outputs.until}}"}
    output: json
    command: |
      node -e '
        const now = new Date();
        const weekAgo = now - 7 * 86_400_000;
        const since = new Date(Math.min(Date.parse(process.env.SINCE) || weekAgo, weekAgo)).toISOString();
        const until = now.toISOString();
        console.log(JSON.stringify({ since, until, days: `${since.slice(0, 10)} to ${until.slice(0, 10)}` }));
      '

  - id: commits
    name: List the commits
    depends_on: [period]
    command: |
      git log --first-parent --since={{period.output.since}} --format='%h %cs %an: %s' |
        awk 'NR <= 300 { print } END { print "Commits in all: " NR }'

  - id: last-report
    name: Recall the last report
    command: printf %s {{last_run.outputs.report}}

  - id: write
    name: Write the report
    depends_on: [commits, last-report]
    skill: clear-writing
    type: llm
    prompt: |
      Write this repository's report for {{period.output.days}}, for a maintainer who was away. Use the output of
      `commits` and, in {{repo.issues}}, those that were opened, closed or merged in that time.

      Say what was finished, what is new, and what waits for a person. If there is an output of `last-report`, say what
      became of what it left open, and repeat nothing else from it. Name issues as #12. State only what these sources
      show. A quiet week gets a short report.
    output:
      schema:
        type: object
        required: [headline, report]
        properties:
          headline: {type: string, minLength: 1, maxLength: 80, description: The week's main news in a few words}
          report: {type: string, minLength: 1, description: "Markdown, with no title"}

  - id: publish
    name: Open the issue
    type: issue
    depends_on: [write]
    title: "Weekly report, {{period.output.days}}: {{write.output.headline}}"
    body: |
      {{write.output.report}}

      _A model wrote this from the titles of commits, issues and pull requests._
    close_older: true

outputs:
  - {name: issue, value: "{{publish.output}}"}
  - {name: report, value: "{{write.output.report}}"}
  - {name: until, value: "{{period.output.until}}"}
