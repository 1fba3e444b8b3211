// A generated month of history: noise, habits to plant in it, and each agent's way of writing it down.
import fc from "fast-check";

const DAY = 86_400_000;
const words = (text) => text.split(/\s+/);
const VERBS = words(
  "explain rename debug simplify document profile split remove inline retry cache validate trace port",
);
const THINGS = words(`parser router cache session invoice cart login upload search locale theme queue webhook schema
  cursor widget sidebar exporter importer scheduler mailer tokenizer gateway ledger avatar banner wizard sitemap`);
const ASPECTS = words("timeout warning layout typing logging ordering paging escaping rounding naming locking startup");
const CHATTER = ["yes", "continue", "go on", "thanks", "looks good", "try again", "好的", "继续"];
const COMMANDS = [
  "npm test",
  "npm run lint",
  "npx tsc",
  "git add -A",
  "git stash",
  "make check",
  "node debug.js",
  "ls",
  "git diff",
];

export const bash = (command) => ({ name: "Bash", input: { command } });

/** UTC, so many days ago. */
export function daysAgo(days, hour, minute = 0) {
  return (Math.floor(Date.now() / DAY) - days) * DAY + (hour * 60 + minute) * 60_000;
}

/** Everyday work: 300 requests and 60 commits, on recurring words and tools but with no habit. */
export function noise(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat(1e6)), { seed, numRuns: 20_000 });
  const below = (limit) => numbers.pop() % limit;
  const any = (list) => list[below(list.length)];
  const when = () => daysAgo(1 + below(29), 8 + below(10), below(60));
  const call = () =>
    any([
      () => bash(any(COMMANDS)),
      () => bash(any(COMMANDS)),
      () => ({ name: any(["Read", "Edit", "Write"]), input: { file_path: `src/${any(THINGS)}.ts` } }),
      () => ({ name: any(["Grep", "WebSearch"]), input: { query: any(THINGS) } }),
    ])();
  const wish = () => `${any(VERBS)} the ${any(ASPECTS)} of the ${any(THINGS)}`;
  return {
    turns: Array.from({ length: 300 }, () => ({
      at: when(),
      text: below(5) === 0 ? any(CHATTER) : `${wish()} in the ${any(THINGS)}`,
      calls: Array.from({ length: below(10) }, call),
    })),
    commits: Array.from({ length: 60 }, () => ({ at: when(), subject: wish(), path: `src/${any(THINGS)}.ts` })),
  };
}

export const PASSWORD = "hunter2-staging";

export const repeatedTask = ["Acme", "Globex", "Initech", "Umbrella", "Hooli"].map((customer, index) => ({
  at: daysAgo(27 - index * 6, 9 + index * 2),
  text: `Summarise the open support tickets for ${customer} and draft a status update`,
  calls: [],
}));

export const toolSequence = ["cut a build", "package it up", "time for another drop", "打个包"].map((text, index) => ({
  at: daysAgo(25 - index * 7, 17 - index * 2),
  text,
  calls: [
    bash("git status"),
    bash("mkdir -p out"),
    bash(`tar czf out/site-1.${index}.0.tgz site`),
    bash(`UPLOAD_PASSWORD=${PASSWORD} ./upload.sh 1.${index}.0`),
  ],
}));

export const dailyAtEight = Array.from({ length: 28 }, (_, index) => daysAgo(28 - index, 8, (index * 7) % 10)).filter(
  (_, index) => index % 9 !== 4,
);

const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const renamed = (names, { name, input }) => (names[name] ? names[name](input) : { name, input });

export function claudeSession(id, cwd, { at, text, calls }) {
  const common = { sessionId: id, cwd, timestamp: new Date(at).toISOString(), isSidechain: false };
  return jsonLines([
    { type: "queue-operation", operation: "enqueue", content: text },
    { ...common, type: "user", message: { role: "user", content: text } },
    ...calls.flatMap((call) => [
      { ...common, type: "assistant", message: { role: "assistant", content: [{ type: "tool_use", ...call }] } },
      { ...common, type: "user", message: { role: "user", content: [{ type: "tool_result", content: "ok" }] } },
    ]),
  ]);
}

export function codexSession(id, cwd, { at, text, calls }) {
  const row = (type, payload) => ({ timestamp: new Date(at).toISOString(), type, payload });
  const names = { Bash: ({ command }) => ({ name: "exec_command", input: { cmd: command } }) };
  return jsonLines([
    row("session_meta", { id, cwd }),
    row("response_item", {
      type: "message",
      role: "user",
      content: [{ type: "input_text", text: "Injected context" }],
    }),
    row("event_msg", { type: "item_completed", item: { type: "UserMessage", content: [{ type: "text", text }] } }),
    ...calls
      .map((call) => renamed(names, call))
      .map(({ name, input }) =>
        row("response_item", { type: "function_call", name, arguments: JSON.stringify(input) }),
      ),
  ]);
}

export function hermesSession(id, cwd, { at, text, calls }) {
  const toolCalls = calls
    .map((call) => renamed({ Bash: (input) => ({ name: "terminal", input }) }, call))
    .map(({ name, input }) => ({ type: "function", function: { name, arguments: JSON.stringify(input) } }));
  const messages = [
    { role: "user", content: text, timestamp: at / 1000, active: 1 },
    { role: "assistant", content: null, tool_calls: JSON.stringify(toolCalls), timestamp: at / 1000, active: 1 },
  ];
  return jsonLines([{ id, source: "cli", cwd, started_at: at / 1000, messages }]);
}

/** Deals the turns out to the three agents. Returns the path of the Hermes export. */
export function writeTranscripts(repo, turns, cwd = repo.dir) {
  const home = repo.env.HOME;
  const files = { [`${home}/hermes.jsonl`]: "" };
  turns.forEach((turn, index) => {
    const id = `session-${index}`;
    if (index % 3 === 0)
      files[`${home}/.claude/projects/${cwd.replace(/\W/g, "-")}/${id}.jsonl`] = claudeSession(id, cwd, turn);
    else if (index % 3 === 1)
      files[`${home}/.codex/sessions/2026/01/01/rollout-${id}.jsonl`] = codexSession(id, cwd, turn);
    else files[`${home}/hermes.jsonl`] += hermesSession(id, cwd, turn);
  });
  repo.write(files);
  return `${home}/hermes.jsonl`;
}
