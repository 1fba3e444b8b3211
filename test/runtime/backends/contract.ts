// What every back end must do. It is run against recordings of the agent CLIs here, and the real ones in test/live.
import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { DIALECTS } from "../../support/backends.js";
import { inTurn, modelServer, TOKENS_A_CALL } from "../../support/model-server.js";
import { scratchRepo } from "../../support/scratch.js";

/** Puts tape.mjs in the place of a CLI's program. */
export function onTape(backend, scene, server, env = {}) {
  const TAPE = join(import.meta.dirname, "fixtures", backend.type, `${scene}.json`);
  const command = join(import.meta.dirname, "tape.mjs");
  return { ...backend, command, env: { ...backend.env, ...env, TAPE, TAPE_SERVER: server.url } };
}

/** No other process on the machine has this command line. */
const NAP = `sleep 600.${randomInt(2 ** 40)}`;
const processes = () => execFileSync("ps", ["-A", "-ww", "-o", "args"], { encoding: "utf8" }).split("\n");

/** `connect(repo, server, scene)` gives the back end's entry for baton.yaml. `startUp` is in seconds. */
export function backendContract(type, connect, { startUp }) {
  const dialect = DIALECTS[type] ?? DIALECTS.openai;
  const isProgram = type === "command";

  async function run(scene, step, replyIn, { serverDown = false, ...workflow } = {}) {
    const repo = scratchRepo({ nap: `#!/bin/sh\n${NAP}\ntrue\n` });
    const server = await modelServer(replyIn(repo));
    repo.write({
      "baton.yaml": JSON.stringify({ backend: "tested", backends: { tested: connect(repo, server, scene) } }),
      "workflows/one.yaml": JSON.stringify({
        ...{ name: "one", description: "One step", workspace: "checkout", ...workflow },
        steps: [{ id: "ask", prompt: "Do the task", ...step }],
      }),
    });
    if (serverDown) await server.stop();
    const { json, stderr } = await repo.baton("run", "one", "--json");
    return { repo, server, json, stderr, step: json.steps?.ask };
  }

  const retry = { max_attempts: 2, delay: 0 };

  describe(type, () => {
    test("writes a file and answers, and its usage is counted", async () => {
      const { repo, json, step, stderr } = await run("write", { type: "agent", artifacts: ["made.txt"] }, (repo) =>
        inTurn(dialect.write(repo.path("made.txt"), "made"), "Done, 世界"),
      );
      expect(step, stderr).toMatchObject({ status: "success", output: "Done, 世界" });
      expect(repo.read("made.txt")).toBe("made");
      expect(json.usage).toMatchObject(
        isProgram ? { tokens: null, api_calls: 1 } : { tokens: 2 * TOKENS_A_CALL, api_calls: 2 },
      );
    });

    test("keeps to a schema, after one repair request", async () => {
      const schema = { type: "object", required: ["score"], properties: { score: { type: "number" } } };
      const reply = ({ prompt }) =>
        prompt.includes("/score must be number") ? '```json\n{"score": 7}\n```' : '{"score": "7"}';
      const outputs = [{ name: "score", type: "json", value: "{{ask.output.score}}" }];
      const { json, stderr } = await run("schema", { output: { type: "json", schema } }, () => reply, { outputs });
      expect(json.outputs, stderr).toEqual({ score: 7 });
      expect(json.usage.api_calls).toBe(2);
    });

    test("fails on an API error, and says what the server said", async () => {
      const { step } = await run("rejected", { retry }, () => () => ({
        status: 400,
        message: "prompt too long",
      }));
      expect(step).toMatchObject({ status: "failed", attempts: isProgram ? 2 : 1 });
      expect(step.error).toContain("prompt too long");
    });

    test("leaves no process behind after a timeout", async () => {
      let hasStarted = false;
      const watch = setInterval(() => {
        hasStarted ||= processes().includes(NAP);
      }, 250);
      onTestFinished(() => clearInterval(watch));
      // On a busy machine the time can run out before the agent has started anything, which would prove nothing.
      for (let timeout = startUp; !hasStarted; timeout *= 2) {
        const { repo, step } = await run("timeout", { type: "agent", timeout }, (repo) =>
          inTurn(dialect.run(repo.path("nap"))),
        );
        expect(step.status).toBe("failed");
        expect(step.error).toMatch(/timed out/);
        expect(processes().filter((line) => line === NAP || line.includes(repo.dir))).toEqual([]);
      }
    });

    if (isProgram) return;

    test("cannot change a file with toolsets: [read], and the refusal is reported", async () => {
      const { repo, step } = await run("read-only", { type: "agent", toolsets: ["read"] }, (repo) =>
        inTurn(dialect.write(repo.path("made.txt"), "made"), dialect.run("echo made > made.txt"), "Done"),
      );
      expect(step.status).toBe("success");
      expect(repo.has("made.txt")).toBe(false);
      expect(step.notes[0]).toContain("refused tool call");
    });

    test("does not retry a wrong key, and names its variable", async () => {
      const { step } = await run("wrong-key", { retry }, () => () => ({ status: 401, message: "no" }));
      expect(step).toMatchObject({ status: "failed", attempts: 1 });
      expect(step.error).toContain("Check the key in TEST_MODEL_KEY");
    });

    test("names a server that is down", async () => {
      const { server, step } = await run("server-down", {}, () => () => "unheard", { serverDown: true });
      expect(step.error).toContain(`cannot reach ${server.url}`);
    });

    test("is stopped in mid-step by a budget", async () => {
      const resources = { max_tokens: 100 };
      const endless = () => () => dialect.run("sleep 0.5");
      const { json, server, stderr } = await run("budget", { type: "agent" }, endless, { resources });
      expect(json.status, stderr).toBe("paused");
      expect(json.usage).toMatchObject({ api_calls: 1, tokens: TOKENS_A_CALL });
      expect(server.requests).toHaveLength(1);
    });
  });
}
