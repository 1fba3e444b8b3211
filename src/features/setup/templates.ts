// What `init` and `new` write. Each template is a workflow less its `name`.

export const STARTER_NAME = "hello";

export const SETTINGS = `# Baton's settings. Every key is optional.

# The model or agent CLI for llm and agent steps: anthropic, openai, claude, codex, copilot, gemini or opencode.
# On GitHub its key is a repository secret, such as ANTHROPIC_API_KEY.
# backend: claude

# The budget of a workflow that sets none.
# resources: {max_tokens: 2000000, max_time: 7200, max_api_calls: 500}

# Run \`baton compile\` after a change here.
github:
  runs_on: ubuntu-latest
  # "environment" asks an environment's required reviewers. Use "comment" where your plan has none.
  approvals: environment
`;

export const STARTER = `description: Look at the repository in parallel, and ask for an approval if told to

inputs:
  - name: who
    description: Whom to greet
    default: world
  - name: ask
    description: Stop for an approval
    type: boolean
    default: false

steps:
  - id: files
    command: git ls-files | wc -l | tr -d ' '

  - id: latest
    command: git log -1 --format=%s

  - id: greet
    depends_on: [files, latest]
    command: |
      echo "Hello, {{who}}. Files: {{files.output}}. Latest commit: {{latest.output}}."

  - id: sign-off
    type: approve
    depends_on: [greet]
    when: "{{ask}} == true"
    prompt: "{{greet.output}} Go on?"

  - id: finish
    depends_on: [sign-off]
    command: echo Approved.

outputs:
  - name: greeting
    value: "{{greet.output}}"
`;

export const STARTER_CASES = `# Run these with \`baton test\`. The pull request check runs them too.
cases:
  - name: greets without asking
    inputs: {who: Ada}
    expect:
      steps:
        greet: {output_contains: "Hello, Ada."}
        sign-off: skipped

  - name: finishes once approved
    inputs: {ask: true}
    decisions: [approve]
    expect:
      steps: {finish: success}
`;

const basic = `description: Two commands, one after the other

inputs:
  - name: who
    default: world

steps:
  - id: greet
    command: echo "Hello, {{who}}"

  - id: shout
    depends_on: [greet]
    command: echo {{greet.output}} | tr a-z A-Z

outputs:
  - name: greeting
    value: "{{shout.output}}"
`;

const release = `description: Build, write release notes, and publish once a person approves

steps:
  - id: build
    command: echo "Put your build and test commands here."

  - id: notes
    type: agent
    depends_on: [build]
    toolsets: [read, terminal]
    prompt: Write release notes for the commits since the last tag.

  - id: sign-off
    type: approve
    depends_on: [notes]
    prompt: |
      Publish with these notes?

      {{notes.output}}

  - id: publish
    depends_on: [sign-off]
    # secrets: [NPM_TOKEN]
    command: echo "Put your publish command here."

resources: {max_tokens: 500000, max_time: 1800, max_api_calls: 100}
`;

const schedule = `description: Summarise the week's commits every Monday

trigger:
  type: cron
  schedule: "7 8 * * 1"
  timezone: UTC

steps:
  - id: commits
    command: git log --since="1 week ago" --format="%an %s"

  - id: summary
    depends_on: [commits]
    when: "{{commits.output}} != null"
    prompt: |
      Summarise these commits in five bullet points:

      {{commits.output}}

outputs:
  - name: summary
    value: "{{summary.output}}"
`;

const pullRequest = `description: Review each pull request and comment on it

trigger:
  type: event
  event: pull_request

steps:
  - id: review
    type: agent
    toolsets: [read, terminal]
    prompt: Review what branch {{pr.head}} changes against {{pr.base}}. List only real faults.

  - id: post
    type: comment
    depends_on: [review]
    body: "{{review.output}}"

resources: {max_tokens: 500000, max_time: 1800, max_api_calls: 100}
`;

const command = (name: string) => `description: Make a change that a comment asks for, until the tests pass

trigger: /${name}

inputs:
  - name: request
    description: What to change

steps:
  - id: work
    type: loop
    max_iterations: 3
    steps:
      - id: change
        type: agent
        prompt: "{{request}}"
      - id: tests
        type: gate
        command: npm test

  - id: propose
    type: open_pr
    depends_on: [work]
    title: "{{request}}"

resources: {max_tokens: 2000000, max_time: 7200, max_api_calls: 500}
`;

export const TEMPLATES = new Map<string, (name: string) => string>([
  ["basic", () => basic],
  ["release", () => release],
  ["schedule", () => schedule],
  ["pull-request", () => pullRequest],
  ["command", command],
]);
