// What every back end but `command` must do with a conversation. The model here answers by what it has been shown.
import { EventEmitter, once } from "node:events";
import { expect } from "vitest";
import { DIALECTS } from "../../support/backends.ts";
import { modelServer } from "../../support/model-server.ts";
import { scratchRepo } from "../../support/scratch.ts";

/** What the model itself said earlier in a request's conversation, as opposed to what a brief retells. */
export function ownWords({ body }) {
  return body.messages.flatMap(({ role, content }) =>
    role === "assistant" && content ? [content].flat().map((part) => part.text ?? part) : [],
  );
}

/** `connect(repo, type, server)` gives a back end's settings, and `prepare(repo)` may turn the sandbox on. */
async function setUp(types, { connect, prepare = (repo) => repo }, steps, reply) {
  const repo = prepare(scratchRepo());
  const server = await modelServer(reply);
  const backends = {};
  for (const type of types) backends[type] = await connect(repo, type, server);
  repo.commit({
    "baton.yaml": JSON.stringify({ backend: types[0], backends }),
    "workflows/one.yaml": JSON.stringify({ name: "one", description: "Work together", steps }),
  });
  return { repo, server };
}

export async function expectRevisionsToContinue(type, rig) {
  const steps = [
    { id: "plan", type: "agent", toolsets: ["read"], prompt: "Plan the option", session: "work" },
    { id: "check", type: "approve", depends_on: ["plan"] },
    { id: "sum-up", type: "agent", toolsets: ["read"], depends_on: ["check"], prompt: "Sum it up", session: "work" },
  ];
  const { repo, server } = await setUp([type], rig, steps, (request) => `Answer ${ownWords(request).length + 1}`);
  const first = await repo.baton("run", "one", "--json");
  expect(first.json.steps.plan, first.stderr).toMatchObject({ output: "Answer 1" });
  await repo.baton("revise", "last", "-m", "Rename the option");
  const revised = await repo.baton("revise", "last", "-m", "Keep the old name too", "--json");
  expect(revised.json.steps.plan.output, (await repo.baton("logs", "last")).stdout).toBe("Answer 3");
  expect(server.requests.at(-1).prompt).toMatch(/Plan the option.*Rename the option.*Keep the old name too/s);

  const { json, stderr } = await repo.baton("approve", "last", "--json");
  expect(json.status, stderr).toBe("success");
  expect(ownWords(server.requests.at(-1))).toEqual(["Answer 1", "Answer 2", "Answer 3"]);
  expect(json.usage).toMatchObject({ tokens: server.tokens, api_calls: 4 });
  return json.usage;
}

export async function expectSteeringToContinue(type, rig) {
  const { run } = DIALECTS[type];
  const model = new EventEmitter();
  const isThinking = once(model, "thinking");
  const reply = ({ prompt, results }) => {
    if (results.length === 0) return run("echo half > work.txt && expr 4000 + 242");
    if (prompt.includes("Use tabs")) return results.length === 1 ? run("cat work.txt") : "Done with tabs";
    model.emit("thinking");
    return new Promise(() => {});
  };
  const { repo, server } = await setUp([type], rig, [{ id: "work", type: "agent", prompt: "Format it" }], reply);
  const running = repo.start("run", "one", "--json");
  await Promise.race([isThinking, running.done]);
  const steered = await repo.baton("steer", "last", "-m", "Use tabs");
  expect(steered.code, steered.stderr).toBe(0);

  const { json, stderr } = await running.done;
  expect(json.steps.work, stderr).toMatchObject({ status: "success", output: "Done with tabs", attempts: 2 });
  expect(server.requests.at(-1).results).toEqual([expect.stringContaining("4242"), expect.stringContaining("half")]);
  expect([server.requests.length, json.usage.tokens]).toEqual([4, server.tokens]);
}

export async function expectSteeringInMidCommand(type, rig) {
  const { run } = DIALECTS[type];
  const reply = ({ prompt, results }) => {
    if (prompt.includes("Stop waiting")) return "Stopped";
    return run(results.length === 0 ? "expr 4000 + 242" : "touch begun && ./wait");
  };
  const { repo, server } = await setUp([type], rig, [{ id: "work", type: "agent", prompt: "Wait" }], reply);
  repo.commit({ wait: "#!/bin/sh\nsleep 600\n" });
  const running = repo.start("run", "one", "--workspace", "checkout", "--json");
  await expect.poll(() => repo.has("begun"), { timeout: 120_000 }).toBe(true);
  await repo.baton("steer", "last", "-m", "Stop waiting");
  const { json, stderr } = await running.done;
  expect(json.steps.work, stderr).toMatchObject({ status: "success", output: "Stopped", attempts: 2 });
  const { results, body } = server.requests.at(-1);
  expect(results[0]).toContain("4242");
  // A real server refuses a conversation in which a tool call has no result.
  expect(body.messages.flatMap(({ tool_calls = [] }) => tool_calls)).toHaveLength(results.length);
}

export async function expectForkToCompare([first, second], rig) {
  const steps = [
    { id: "plan", prompt: "Plan the greeting", session: "work" },
    { id: "write", type: "agent", depends_on: ["plan"], prompt: "Write it", session: "work" },
  ];
  const reply = ({ model, prompt, results }) => {
    if (!prompt.includes("Write it")) return "Say hello";
    const type = model === DIALECTS[first].model ? first : second;
    return results.length === 0 ? DIALECTS[type].run(`echo hello from ${type} > greeting.txt`) : `${type} wrote it`;
  };
  const { repo, server } = await setUp([first, second], rig, steps, reply);
  const original = await repo.baton("run", "one", "--json");
  expect(original.json.status, original.stderr).toBe("success");
  const fork = await repo.baton("redo", original.json.run, "write", "--fork", "--backend", second, "--json");
  expect(fork.json, fork.stderr).toMatchObject({ status: "success", forked_from: original.json.run });
  expect(server.requests).toHaveLength(5);
  // One back end cannot read another's record, so the second is told what the first was asked and answered.
  expect(server.requests.at(-1).prompt).toMatch(/Plan the greeting.*Say hello/s);

  const { stdout } = await repo.baton("compare", original.json.run, fork.json.run);
  for (const type of [first, second]) expect(stdout).toContain(`hello from ${type}`);
}
