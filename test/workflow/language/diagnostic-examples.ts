// One wrong example for each code. These are the tests, and docs/diagnostics.md is made from them.
// `text` is workflows/example.yaml; `files` are the others in the repository.

const steps = (text) => `name: example\nsteps:${text}`;
const ONE_STEP = "\nsteps:\n  - id: build\n    command: make";

export const EXAMPLES = {
  "Reading the file": {
    "unreadable-file": {
      why: "A file must be UTF-8 text of at most 2 MiB. This one was saved as UTF-16.",
      text: `name: example${ONE_STEP}`,
      encoding: "utf16le",
    },
    "yaml-syntax": {
      why: "The file is not YAML. What follows the first such error is seldom meaningful, so only it is shown.",
      text: steps(`
  - id: build
   command: make`),
    },
    "tab-indent": {
      why: "YAML indents with spaces only.",
      text: "name: example\nsteps:\n\t- id: build\n\t  command: make",
    },
    "odd-space": {
      why: "Text pasted from a web page or typed with an input method may hold spaces that only look ordinary.",
      text: steps("\n  - id: build\n    command:\u3000make"),
    },
    "full-width-colon": {
      why: "Only an ASCII colon ends a key.",
      text: steps(`
  - id: build
    command：make`),
    },
    "missing-space": {
      why: "Without a space, `command:make` is one word.",
      text: steps(`
  - id: build
    command:make`),
    },
    "curly-quotes": {
      why: "The quotes would become part of the value.",
      text: steps(`
  - id: build
    command: “make all”`),
    },
    "unquoted-template": {
      why: "To YAML, `{` starts a mapping.",
      text: steps(`
  - id: ask
    prompt: {{question}}`),
    },
    "unquoted-value": {
      why: "A value that holds `: `, or starts with `!`, needs quotes.",
      text: steps(`
  - id: save
    command: git commit -m "fix: typo"`),
    },
    "cut-by-comment": {
      why: "In a value without quotes, a space and `#` start a comment.",
      text: steps(`
  - id: explain
    prompt: Explain issue #12 in plain words`),
    },
    "duplicate-key": {
      why: "A key is set twice, in the same or another spelling.",
      text: steps(`
  - id: build
    command: make
    command: make test`),
    },
    "limit-exceeded": {
      why: "The file is past one of the [limits](language.md#limits).",
      text: `name: example\nx-deep: ${"[".repeat(101)}`,
    },
    "too-many-errors": {
      why: "The check of a file stops after 100 errors.",
      text: `name: example\n${Array.from({ length: 101 }, (_, n) => `key${n}: 1\n`).join("")}`,
      hidden: true,
    },
  },
  "Keys and values": {
    "unknown-key": {
      why: "[Keys](keys.md) lists them all. Keys that start with `x-` are ignored.",
      text: steps(`
  - id: build
    command: make
    timout: 60`),
    },
    "missing-key": {
      why: "A key is required here, or another key needs it.",
      text: steps(`
  - id: tests
    type: gate`),
    },
    "misplaced-key": {
      why: "The key would do nothing on this type.",
      text: steps(`
  - id: build
    command: make
    model: fast`),
    },
    "wrong-type": {
      why: "The value has no reading as what the key takes.",
      text: steps(`
  - id: check
    command: [ -f Makefile ]`),
    },
    "invalid-value": {
      why: "The value is of the right kind, but not one that the key allows.",
      text: steps(`
  - id: build
    type: termnal
    command: make`),
    },
  },
  "Steps and order": {
    "duplicate-id": {
      why: "Ids are unique in the whole file, nested steps included.",
      text: steps(`
  - id: build
    command: make
  - id: build
    command: make docs`),
    },
    "unknown-step": {
      why: "`depends_on`, `from` and `error_handling.fallback` name steps of the same file.",
      text: steps(`
  - id: build
    command: make
  - id: test
    depends_on: [biuld]
    command: make test`),
    },
    "dependency-cycle": {
      why: "Each arrow reads as “waits for”. A dependency of or on a nested step counts for the step that holds it.",
      text: steps(`
  - id: build
    depends_on: [review]
    command: make
  - id: test
    depends_on: [build]
    command: make test
  - id: review
    depends_on: [test]
    prompt: Review the change.`),
    },
    "approval-bypass": {
      why: "Only a person passes an `approve`. No failure policy applies to one, or to a step that holds one.",
      text: steps(`
  - id: sign-off
    type: approve
    on_fail: skip`),
    },
    "bad-stand-in": {
      why: "A step has at most one stand-in, and stands in for at most one other.",
      text: `name: example${ONE_STEP}
error_handling:
  fallback:
    - step_id: build
      when: build failed`,
    },
    "no-reviewers": {
      why: "A merge of nothing could never approve.",
      text: steps(`
  - id: merge
    type: merge_reviews`),
    },
    "nothing-to-revise": {
      why: "Feedback goes to a model. The commands between that step and the approval run again by themselves.",
      text: steps(`
  - id: build
    command: make
  - id: sign-off
    type: approve
    depends_on: [build]
    revise: [build]`),
    },
    "no-timeout": {
      why: "A wait ends by itself only with `timeout`.",
      text: steps(`
  - id: ask
    type: user_input
    prompt: Which region?`),
    },
  },
  "Names and values": {
    "unknown-name": {
      why: "A dotted name starts with a step, an input, an output variable, `env`, `event`, `pr` or `item`.",
      text: `name: example${ONE_STEP}
  - id: report
    depends_on: [build]
    command: echo {{build.outptu}}`,
    },
    "unknown-field": {
      why: "The step's schema, or the kind of step that it is, rules the field out.",
      text: steps(`
  - id: build
    command: ./build --json
    output:
      schema: {properties: {dir: {type: string}}, additionalProperties: false}
  - id: clean
    depends_on: [build]
    command: rm -r ./{{build.output.directory}}`),
    },
    "unlisted-field": {
      why: "The schema allows fields that it does not list. If this one is missing, the step that reads it fails.",
      text: steps(`
  - id: build
    command: ./build --json
    output:
      schema: {properties: {dir: {type: string}}}
  - id: clean
    depends_on: [build]
    command: rm -r ./{{build.output.directory}}`),
    },
    "undeclared-input": {
      why: "A plain name that nothing defines must be given when the run starts.",
      text: steps(`
  - id: greet
    command: echo {{person}}`),
    },
    "duplicate-variable": {
      why: "Inputs and output variables share one set of names.",
      text: steps(`
  - id: linux
    command: make linux
    output: {variable: log}
  - id: mac
    command: make mac
    output: {variable: log}`),
    },
    "not-upstream": {
      why: "The step that is read might not have ended yet.",
      text: `name: example${ONE_STEP}
  - id: report
    prompt: |
      Explain this log:
      {{build.output}}`,
    },
    "out-of-scope": {
      why: "`{{item}}` exists only under `for_each`, `{{iteration}}` and `{{previous.*}}` only in a loop, and `{{last_run.*}}` not in a sub-workflow.",
      text: steps(`
  - id: build
    command: make {{item}}`),
    },
    "bad-condition": {
      why: "`when` has a [small grammar](values.md) of its own.",
      text: steps(`
  - id: deploy
    when: branch = "main"
    command: make deploy`),
    },
    "value-evaluated": {
      why: "Here bash would run the value as code.",
      text: `name: example
inputs: [count]
steps:
  - id: check
    command: if [[ {{count}} -gt 1 ]]; then echo many; fi`,
    },
    "value-not-expanded": {
      why: "Here bash would not put the value in.",
      text: `name: example
inputs: [note]
steps:
  - id: save
    command: |
      cat > note.txt <<'EOF'
      {{note}}
      EOF`,
    },
    "value-in-program": {
      why: "To bash the value is text, but another program would read it as code.",
      text: `name: example
inputs: [person]
steps:
  - id: greet
    command: python3 -c "print('{{person}}')"`,
    },
    "command-unreadable": {
      why: "Baton must know how a reference is quoted, so it must be able to follow the command that far.",
      text: `name: example
inputs: [person]
steps:
  - id: greet
    command: echo "hello {{person}}`,
    },
  },
  "Sub-workflows": {
    "unordered-session": {
      why: "Steps that may act at the same time cannot take turns in one conversation: neither would see the other's.",
      text: steps(`
  - {id: plan, prompt: Plan it., session: work}
  - {id: build, prompt: Build it., session: work}`),
    },
    "unknown-workflow": {
      why: "`uses` is looked for beside the file, in workflows/, then among the built-ins.",
      text: steps(`
  - id: checks
    uses: parts/checks`),
    },
    "workflow-cycle": {
      why: "A workflow cannot use itself, directly or through others.",
      text: steps(`
  - id: again
    uses: example`),
    },
    "unknown-input": {
      why: "`with` gives only inputs that the other workflow has.",
      text: steps(`
  - id: deploy
    uses: deploy
    with: {regoin: eu}`),
      files: { "workflows/deploy.yaml": `name: deploy\ninputs: [region]${ONE_STEP}` },
    },
    "missing-input": {
      why: "A sub-workflow does not see the inputs of the run.",
      text: steps(`
  - id: deploy
    uses: deploy`),
      files: { "workflows/deploy.yaml": `name: deploy\ninputs: [region]${ONE_STEP}` },
    },
  },
  Triggers: {
    "bad-cron": {
      why: "A schedule is five POSIX cron fields, and its time zone an IANA name.",
      text: `name: example\ntrigger:\n  schedule: "0 25 * * *"${ONE_STEP}`,
    },
    "unused-schedule": {
      why: "Only a `cron` trigger follows its schedule.",
      text: `name: example\ntrigger:\n  type: manual\n  schedule: "0 8 * * *"${ONE_STEP}`,
    },
    "unknown-event": {
      why: "A name that is not GitHub's means an outside event, which may not be what was meant.",
      text: `name: example\ntrigger:\n  event: pull-request${ONE_STEP}`,
    },
    "open-trigger": {
      why: "A stranger's text must not reach an agent that has the web, an MCP server, a secret or a token.",
      text: `name: example
trigger:
  command: /fix
  allow: anyone
steps:
  - id: fix
    type: agent`,
    },
  },
  "Jobs on GitHub": {
    "job-conflict": {
      why: "Steps that share a job share its runner.",
      text: steps(`
  - {id: linux, command: make, job: build, runs_on: ubuntu-latest}
  - {id: mac, command: make, job: build, runs_on: macos-latest}`),
    },
    "job-cycle": {
      why: "A job runs from start to end, so no other job can run in the middle of it.",
      text: steps(`
  - {id: build, command: make, job: main}
  - {id: sign, command: ./sign.sh, depends_on: build, job: signing}
  - {id: pack, command: make dist, depends_on: sign, job: main}`),
    },
    "job-crosses-gate": {
      why: "An approval stands before a whole job.",
      text: steps(`
  - {id: build, command: make, job: main}
  - {id: sign-off, type: approve, depends_on: build}
  - {id: deploy, command: make deploy, depends_on: sign-off, job: main}`),
    },
    "too-many-jobs": {
      why: "The workflow's approvals and job names need more jobs than Baton puts in one file.",
      text: steps(Array.from({ length: 300 }, (_, n) => `\n  - {id: s${n}, command: make, job: j${n}}`).join("")),
      hidden: true,
    },
  },
  "The project": {
    "duplicate-name": {
      why: "Runs are kept under a workflow's name. This is found when all workflows are checked together.",
      text: `name: example${ONE_STEP}`,
      files: { "workflows/copy.yaml": `name: example${ONE_STEP}` },
    },
    "unknown-backend": {
      why: "baton.yaml names a back end that it does not define.",
      files: { "baton.yaml": "backend: locl\nbackends:\n  local: {type: command, command: ./agent.sh}" },
    },
    "unknown-mcp-server": {
      why: "A step's `mcp` names a server that is neither under `mcp_servers` in baton.yaml nor in .mcp.json.",
      files: { ".mcp.json": '{"mcpServers": {"tracker": {"command": "./tracker"}}}' },
      text: steps(`
  - id: triage
    type: agent
    prompt: Sort the new tickets.
    mcp: [traker]`),
    },
    "persona-limits": {
      why: "A persona's file names a tool or a model that Baton cannot map, or limits a tool more finely than a toolset can.",
      files: { ".github/agents/tracker.md": "---\ntools: [read, tracker-server/*]\n---\nYou keep the issues tidy." },
      text: steps(`
  - id: tidy
    agent: tracker`),
    },
    "unknown-persona": {
      why: "No persona of this name is in baton.yaml, the repository or the bundled team.",
      text: steps(`
  - id: translate
    agent: translator`),
    },
    "unknown-skill": {
      why: "No skill of this name is in the repository or among the bundled ones.",
      text: steps(`
  - id: translate
    skill: legal-french`),
    },
    "unconfined-after-agent": {
      why: "An agent may have changed what the step runs, and nobody has looked.",
      text: steps(`
  - id: fix
    type: agent
    prompt: Fix the build.
  - id: push
    depends_on: fix
    command: make && git push`),
    },
    "unknown-webhook": {
      why: "`notify` takes `@name`, or the name of a webhook in baton.yaml.",
      text: steps(`
  - id: sign-off
    type: approve
    notify: releases`),
    },
    "budget-below-estimate": {
      why: "The run would probably pause before its end.",
      text: `name: example
resources:
  max_tokens: 10
steps:
  - id: summary
    prompt: Sum up this week.`,
    },
  },
};
