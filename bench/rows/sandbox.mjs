// What the sandbox adds to a command, and the model proxy to a request.
import assert from "node:assert";
import { once } from "node:events";
import { createServer } from "node:http";
import { alternate, duration, median, medianSeconds, timed, times } from "../measure.mjs";
import { makeRepository } from "../scratch.mjs";

const STEPS = 20;
const FILES = 1000;
const ROUNDS = 9;
const REQUESTS = 300;
const SANDBOX_ON = ["env", "-u", "BATON_SANDBOX"];

const workflow = (name, steps, more) => ({ [`workflows/${name}.yaml`]: JSON.stringify({ name, steps, ...more }) });

export async function confined({ folder, baton }) {
  const steps = Array.from({ length: STEPS }, (_, n) => ({
    id: `s${n}`,
    command: "echo",
    depends_on: n ? [`s${n - 1}`] : [],
  }));
  makeRepository(folder, {
    ...Object.fromEntries(Array.from({ length: FILES }, (_, n) => [`src/${n % 50}/${n}.txt`, `${n}\n`])),
    ...workflow("confined", steps, { sandbox: true }),
    ...workflow("plain", steps),
  });
  const run = (name) => async () => {
    const result = await timed(folder, [...SANDBOX_ON, ...baton("run", name, "--worktree", "--json")]);
    assert(
      Object.values(JSON.parse(result.stdout).steps).every(({ sandboxed }) => sandboxed === (name === "confined")),
    );
    return result;
  };
  const node = () => timed(folder, [process.execPath, "-e", "0"]);
  const results = await alternate(ROUNDS, { confined: run("confined"), plain: run("plain"), node });
  const added = median(results.confined.map(({ seconds }, round) => (seconds - results.plain[round].seconds) / STEPS));
  const start = medianSeconds(results.node);
  return {
    work: `What the sandbox adds to a command, among ${FILES.toLocaleString("en")} files`,
    target: "≤ 3× `node -e 0`",
    result: `${times(added / start)} (${duration(added)} against ${duration(start)})`,
    met: added <= 3 * start,
  };
}

/** A back end that asks in turn through the proxy and straight, and answers with each round's difference. */
const AGENT = `
const { request } = require("node:http");
const body = JSON.stringify({ model: "test-model", messages: [{ role: "user", content: "word ".repeat(4000) }] });
const headers = { authorization: "Bearer " + process.env.MODEL_KEY, "content-type": "application/json" };
const ask = (base) => new Promise((resolve, reject) => {
  const began = performance.now();
  request(base + "/chat/completions", { method: "POST", headers }, (reply) => {
    if (reply.statusCode !== 200) reject(new Error("status " + reply.statusCode));
    reply.resume().on("end", () => resolve(performance.now() - began));
  }).on("error", reject).end(body);
});
(async () => {
  const added = [];
  for (let n = 0; n < ${REQUESTS}; n++) added.push((await ask(process.env.BATON_BASE_URL)) - (await ask(process.argv[2])));
  console.log(JSON.stringify(added));
})();
`;

export async function proxy({ folder, baton }) {
  const usage = { prompt_tokens: 10, completion_tokens: 2 };
  const reply = JSON.stringify({ choices: [{ message: { content: "Yes" }, finish_reason: "stop" }], usage });
  const server = createServer((request, response) =>
    request.resume().on("end", () => response.setHeader("content-type", "application/json").end(reply)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    const host = `127.0.0.1:${server.address().port}`;
    const base_url = `http://${host}/v1`;
    const backend = {
      type: "command",
      command: `node agent.cjs ${base_url}`,
      base_url,
      api_key_env: "MODEL_KEY",
      network: [host],
    };
    makeRepository(folder, {
      "agent.cjs": AGENT,
      "baton.yaml": JSON.stringify({ backend: "bench", backends: { bench: backend } }),
      ...workflow("w", [{ id: "ask", prompt: "Go." }], { resources: { max_api_calls: 2 * REQUESTS } }),
    });
    const run = JSON.parse(
      (await timed(folder, [...SANDBOX_ON, "MODEL_KEY=bench-key", ...baton("run", "w", "--json")])).stdout,
    );
    assert.deepEqual([run.steps.ask.sandboxed, run.usage.tokens], [true, 12 * REQUESTS]);
    const added = median(JSON.parse(run.steps.ask.output));
    return {
      work: "What the model proxy adds to a 20 kB request",
      target: "< 5 ms",
      result: `${added.toFixed(1)} ms`,
      met: added < 5,
    };
  } finally {
    server.close().closeAllConnections();
  }
}
