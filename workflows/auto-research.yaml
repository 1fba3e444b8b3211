name: auto-research
version: "1.0"
description: Split a question into parts, research them on the web in parallel, and write a report from the sources that can be confirmed
tags: [task, research, web, report, 调研, 研究, 报告]
trigger:
  command: [/research, /调研]

inputs:
  - {name: question, description: What to find out}
  - {name: own_sites, description: Addresses on your own network that may be sources, type: list, default: []}
  - {name: output_dir, description: Where to save the report, default: baton-output}

resources: {max_tokens: 1200000, max_time: 1h, max_api_calls: 300}
retry: {max_attempts: 2}

steps:
  - id: today
    command: date -u +%F

  - id: angles
    name: Split the question
    depends_on: [today]
    prompt: |
      Split the input `question` into two to five questions that can each be researched alone, and that together
      answer it. Make one of them look for evidence against the likely answer. Use the language of the question.
    output:
      schema: {type: array, minItems: 1, maxItems: 5, items: {type: string}}

  - id: dig
    name: Research one part
    depends_on: [today, angles]
    for_each: "{{angles.output}}"
    skill: web-research
    toolsets: [web]
    prompt: Research the item, as one part of the input `question`. Give up to eight findings, and what stays unknown.
    output:
      schema:
        type: object
        required: [findings, unknown]
        properties:
          findings:
            type: array
            items:
              type: object
              required: [claim, quote, url]
              properties:
                claim: {type: string}
                quote: {type: string, description: "The words on the page that support it, copied exactly and not translated"}
                url: {type: string, pattern: "^https?://"}
                date: {type: string}
          unknown: {type: string}

  - id: found-sources
    depends_on: [dig]
    uses: parts/sources
    with: {findings: "{{dig.output}}", own_sites: "{{own_sites}}"}

  - id: report
    depends_on: [found-sources]
    uses: parts/sourced-text
    with:
      assignment: |
        Write a research report in Markdown, dated {{today.output}}, in the language of the question below. Start with
        the answer and how sure it is. Then give the evidence, with a table if options are compared; where the sources
        disagree; and what is still unknown. Claim no more than a finding's quote supports.

        The question: {{question}}
      findings: "{{found-sources.output.findings}}"
      file: "{{output_dir}}/research-{{run_id}}.md"

outputs:
  - {name: report, value: "{{report.output.text}}"}
  - {name: left_out, value: "{{found-sources.output.left_out}}"}
  - {name: file, type: file, path: "{{report.output.file}}"}
