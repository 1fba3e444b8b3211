name: implement
version: "1.0"
description: Take a feature from specification through design and code to a reviewed pull request
tags: [team, feature, design, pull-request, 实现, 开发, 需求]
trigger:
  command: [/implement, /实现]

inputs:
  - name: feature
    description: What to build. Unset, it is the issue that the command was typed on
    required: false
  - name: test_command
    description: How to run the tests. Unset, it is found from the project's files
    required: false
  - name: visual_checks
    description: Whether to take screenshots and review them. With auto, only where there is an interface
    options: [auto, always, never]
    default: auto
  - name: confirm_plan
    description: Whether a person approves the plan before any code is written. Unset, only a run at a terminal asks
    type: boolean
    required: false
  - name: pull_request
    description: With false, the work stays on its branch and nothing is pushed
    default: true

branch_pattern: "baton/implement-{{run_id}}"
resources: {max_tokens: 3000000, max_time: 4h, max_api_calls: 1200}
retry: {max_attempts: 2}

steps:
  - id: request
    uses: parts/start
    with: {words: "{{feature}}"}

  - id: evidence
    depends_on: [request]
    uses: parts/evidence
    with: {test_command: "{{test_command}}"}

  - id: spec
    name: Write the specification
    depends_on: [request, evidence]
    agent: product
    toolsets: [read]
    prompt: |
      Specify the feature in the output of `request`. First read how the product does similar things today. Keep the
      specification in proportion: a small feature needs ten lines.

      Decide what you can, and list it as an assumption. Ask a question only if a wrong guess would waste the work.
    output:
      schema:
        type: object
        required: [specification, changes_screens]
        properties:
          specification: {type: string, description: "Markdown, with numbered acceptance criteria"}
          changes_screens: {type: boolean, description: Whether it adds to or changes a graphical interface}
          question: {type: [string, "null"], description: Leave this out unless you must ask}

  - id: question
    name: Ask what only a person knows
    type: user_input
    depends_on: [spec]
    when: spec.output.question
    timeout: 7d
    prompt: "{{spec.output.question}}"

  - id: wireframes
    name: Sketch the screens
    depends_on: [spec, question]
    run_if: not_failed
    when: visual_checks == 'always' || (visual_checks == 'auto' && spec.output.changes_screens)
    agent: designer
    toolsets: [read]
    prompt: |
      Sketch each screen that the specification adds or changes, as a text wireframe, narrow and wide. Answer in
      Markdown with the wireframes, their states and exact words, and the path from one to the next.

  - id: visual-design
    name: Design the screens
    depends_on: [wireframes]
    agent: designer
    toolsets: [read]
    prompt: |
      Turn the wireframes into a design that an engineer can build without guessing. Answer with a Markdown table that
      gives each element its existing component, tokens, states and accessible name, then list whatever must be new.

  - id: architecture
    name: Plan the code
    depends_on: [evidence, spec, question, wireframes, visual-design]
    run_if: not_failed
    agent: architect
    toolsets: [read]
    prompt: |
      Plan how to build the specification in this codebase. An answer from `question` overrides it. Answer in Markdown
      with the changes to data and interfaces, then numbered tasks, with a test for each acceptance criterion.

  - id: confirm
    name: Confirm the plan
    type: approve
    depends_on: [architecture]
    when: confirm_plan == true || (confirm_plan == null && at_terminal)
    approvers: writers
    revise: [spec, architecture]
    prompt: |
      Build it in this way?

      {{spec.output.specification}}

      {{architecture.output}}

  - id: repair
    name: Build it
    depends_on: [architecture, confirm]
    run_if: not_failed
    uses: parts/repair
    with:
      request: |
        {{request.output}}

        {{spec.output.question}}
        {{question.output}}
      plan: |
        {{spec.output.specification}}

        {{wireframes.output}}

        {{visual-design.output}}

        {{architecture.output}}
      also_reviewed_by: product
      closes_issue: true
      pull_request: "{{pull_request}}"
      test_command: "{{test_command}}"
      visual_checks: "{{visual_checks}}"

  - id: retro
    depends_on: [repair]
    uses: parts/retro
    with: {request: "{{request.output}}", caught_in_review: "{{repair.output.caught_in_review}}"}

outputs:
  - {name: result, value: "{{repair.output.result}}"}
  - {name: retrospective, value: "{{retro.output}}"}
