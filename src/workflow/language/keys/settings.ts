import { resources, runsOn, SERVER_NAME, VARIABLE_NAME } from "./common.js";
import { hosts, sandboxKeys } from "./sandbox.js";
import {
  amount,
  anything,
  boolean,
  choice,
  key,
  list,
  map,
  record,
  text,
  type ValueOf,
  whole,
  words,
} from "./shape.js";

const CLIS = ["claude", "codex", "copilot", "gemini", "opencode"] as const;
export const BACKEND_TYPES = [...CLIS, "openai", "anthropic", "command"] as const;

const price = record("a price", {
  input: key(amount(0), "US dollars for a million tokens read.", { required: true }),
  output: key(amount(0), "US dollars for a million tokens written.", { required: true }),
  cache_read: key(amount(0), "US dollars for a million tokens read from the cache.", {
    default: "in the list's ratio to `input`",
  }),
  cache_write: key(amount(0), "US dollars for a million tokens written to the cache.", {
    default: "in the list's ratio to `input`",
  }),
});

const backend = record(
  "a back end",
  {
    type: key(choice(BACKEND_TYPES), "A coding CLI, a model API, or any program.", {
      default: "its name, if that is a type",
    }),
    command: key(text(), "For `command`, a bash command line. For a CLI, the path of its program."),
    args: key(list(text({ mayBeEmpty: true })), "More arguments for a CLI."),
    base_url: key(
      text({ pattern: "^https?://", expects: "an address that starts with http:// or https://" }),
      "The API's address.",
    ),
    model: key(text(), "The model to use when a step names none."),
    api_key_env: key(text(VARIABLE_NAME), "The variable that holds the key."),
    env: key(map(text({ mayBeEmpty: true }), VARIABLE_NAME), "More variables for a CLI or command."),
    network: key(hosts, "More hosts that its program may reach from the sandbox."),
    project_hooks: key(boolean, "Lets hooks in the checkout's agent settings run.", { default: "false" }),
    price: key(price, "Replaces the model's list price, and the back end's own figure."),
    api: key(choice(["responses", "chat"] as const), "For `openai`: the Responses API, or Chat Completions.", {
      default: "responses on api.openai.com, else chat",
    }),
  },
  { shorthand: () => "type" },
);

const mcpServer = record("an MCP server", {
  command: key(text(), "The program of a server that speaks over stdio."),
  args: key(list(text({ mayBeEmpty: true })), "Its arguments."),
  env: key(map(text({ mayBeEmpty: true }), VARIABLE_NAME), "Its variables. The agent does not get them."),
  url: key(text(), "The address of a server that speaks over HTTP."),
  headers: key(map(text()), "Headers for it. The agent does not see them."),
  type: key(choice(["stdio", "http", "sse"]), "`sse` for a server with the older HTTP transport.", {
    default: "stdio with `command`, else http",
  }),
  tools: key(words(text()), "The only tools of it that a step gets.", { default: "all" }),
  sandbox: key(boolean, "`false` runs its program outside the sandbox.", { default: "true" }),
});

const persona = record("a persona", {
  backend: key(text(), "The back end that plays it."),
  model: key(text(), "Its model."),
  skill: key(text(), "Its skill, when a step names none."),
  prompt: key(text(), "Who it is, put before each brief."),
});

const webhook = record("a webhook", {
  url_env: key(text(VARIABLE_NAME), "The variable that holds its address, which is a secret.", { required: true }),
  format: key(choice(["json", "slack", "feishu"]), "The shape of the message.", { default: "json" }),
});

const github = record("github", {
  action: key(text(), "The `uses:` reference of Baton's action.", { default: "a copy in .github/actions/baton" }),
  runs_on: key(runsOn, "The runner's labels.", { default: "ubuntu-latest" }),
  setup: key(list(map(anything)), "Actions steps to put before Baton's."),
  approvals: key(choice(["environment", "comment"]), "How an `approve` is decided.", { default: "environment" }),
  fetch_depth: key(whole(0), "How many commits a job checks out.", { default: "0, the whole history" }),
  token: key(text(), "An expression for the token to use, such as an App's."),
  prevent_self_review: key(boolean, "Refuses an approval from whoever asked for the run.", { default: "false" }),
  builtins: key(words(text()), "The built-in workflows to turn on."),
  upgrade: key(boolean, "The sweep opens a pull request when installed workflows have newer versions.", {
    default: "false",
  }),
  pages: key(boolean, "Publishes the dashboard to GitHub Pages.", { default: "false" }),
  keep_days: key(whole(1), "How long the sweep keeps a run that has ended. Its summary stays.", { default: "30" }),
});

export const settingsFile = record("baton.yaml", {
  backend: key(text(), "The default back end.", { default: "the first usable CLI or API key" }),
  backends: key(map(backend), "Back ends, by name."),
  agents: key(map(persona), "Personas, by name."),
  models: key(map(text()), "Aliases: a name in a workflow, and the model that it means here."),
  mcp_servers: key(
    map(mcpServer, SERVER_NAME),
    "MCP servers that a step's `mcp` can name. They beat those of .mcp.json.",
  ),
  tool_fallbacks: key(map(words(text())), "For a skill, the others that can do its job."),
  resources: key(resources, "The budget of a workflow that sets none."),
  inputs: key(map(anything), "Defaults for any workflow's input of that name. They beat the workflow's own."),
  prepare: key(text(), "A command to run in every fresh worktree and on runners, before a workflow's own `prepare`."),
  copy: key(list(text()), "Ignored files to bring into every worktree, such as `.env`. They never leave the machine."),
  ...sandboxKeys,
  webhooks: key(map(webhook), "Places that `notify` can name."),
  registry: key(text(), "The registry to use: owner/repo, a git URL or a path.", { default: "the bundled one" }),
  count_installs: key(boolean, "Adds your installs to the registry's count.", { default: "true" }),
  github: key(github, "How workflows run on GitHub."),
});

export type RawSettings = ValueOf<typeof settingsFile>;
