import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { project, scriptedAgent } from "./support.ts";

const TOKEN = "s3cret-value-of-the-token";

test("logs shows what a running step has printed, masked, and -f follows the run to its end", async () => {
  const repo = project(
    [
      {
        id: "build",
        secrets: ["API_TOKEN"],
        command: `echo "one {{name}} $API_TOKEN"; printf '1%%\\r2%%\\r3%%\\n' >&2; read < $OUT/latch; printf last`,
      },
      { id: "quick", depends_on: ["build"], command: "echo quick; exit 3" },
    ],
    { inputs: [{ name: "name", default: "a b" }] },
  );
  const release = repo.latch();
  const run = repo.start("run", "w", "--verbose", { env: { API_TOKEN: TOKEN } });
  await run.printed("build | one a b ***");
  const follower = repo.start("logs", "-f");
  await follower.printed("3%");

  const [running] = (await repo.json("logs")).logs;
  expect(running).toMatchObject({ status: "running", output: "one a b ***", stderr: "3%" });
  expect(running.command).toContain('echo "one a b $API_TOKEN"');
  expect((await repo.baton("logs")).stdout).toBe("== build (running)\none a b ***\n3%\n");

  await release();
  const { stdout, code } = await follower.done;
  expect(code).toBe(0);
  expect(stdout).toMatch(/^== build \(running\)\none a b \*\*\*\n3%\nlast\n== build \(success\)\n/);
  expect(stdout.match(/^quick$/gm)).toHaveLength(1);
  expect(stdout).toContain("exit code 3");
  await run.done;
  expect((await repo.baton("logs", "last", "build")).stdout).toBe(
    "== build (success)\none a b ***\nlast\n-- stderr\n3%\n",
  );
  expect((await repo.baton("logs", "-f", "--json")).code).toBe(2);
});

test("what a killed attempt printed stays readable, after the run has succeeded too", async () => {
  const repo = project([
    { id: "a", command: "test -e $OUT/again && exit; touch $OUT/again; echo so far; read < $OUT/latch" },
  ]);
  repo.latch();
  const run = repo.start("run", "w", "--verbose");
  await run.printed("so far");
  await repo.start("logs", "-f").printed("so far");
  run.child.kill("SIGKILL");
  await run.done;
  expect((await repo.json("resume", "last")).status).toBe("success");
  expect((await repo.json("logs")).logs).toMatchObject([
    { attempt: 1, status: "interrupted", output: "so far" },
    { attempt: 2, status: "success", output: "" },
  ]);
});

test("of a flood the live file keeps the start and the latest, and no part of a key that a gap cuts", async () => {
  const body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";
  const key = ["-----BEGIN PRIVATE KEY-----", ...Array(26).fill(body), "-----END PRIVATE KEY-----"].join("\n");
  const repo = project([
    {
      id: "flood",
      command:
        'echo first; read < $OUT/begin; head -n 560000 < <(yes -- "$(cat $OUT/key)"); echo aside >&2; echo latest; read < $OUT/latch',
    },
  ]);
  repo.write({ [repo.out("key")]: key });
  const [begin, release] = [repo.latch("begin"), repo.latch()];
  const run = repo.start("run", "w");
  await run.printed("flood");
  const follower = repo.start("logs", "-f");
  await follower.printed("first");
  await begin();
  await follower.printed("latest");
  await follower.printed("aside");
  const { stdout } = await repo.baton("logs");
  expect(stdout).toMatch(/^== flood \(running\)\nfirst\n.*lines left out.*\nlatest\n/s);
  expect(stdout).not.toContain(body.slice(-20));
  await release();
  await run.done;
  const { run: id } = await repo.json("status");
  expect(existsSync(repo.path(`.git/baton/runs/${id}/activity`))).toBe(false);
});

test("an agent's activity is kept with its attempt, and a running prepare is shown", async () => {
  const repo = project(
    [{ id: "ask", type: "llm", prompt: "Say" }],
    { prepare: "echo installing; read < $OUT/latch" },
    scriptedAgent("echo thinking >&2; echo answer"),
  );
  const release = repo.latch();
  const run = repo.start("run", "w", "--verbose");
  await run.printed("installing");
  await repo.start("logs", "last", "prepare", "-f").printed("== prepare (running)\ninstalling");
  await release();
  await run.done;
  const [entry] = (await repo.json("logs", "last", "ask")).logs;
  expect(entry.activity).toEqual(
    expect.arrayContaining([
      { kind: "note", topic: "back end", text: "script", at: expect.any(Number) },
      { kind: "output", stream: "stderr", text: "thinking", at: expect.any(Number) },
    ]),
  );
});

test("a secret that a step writes to an ignored .env file and prints at once is masked as it streams", async () => {
  const command = "echo start; read < $OUT/latch; echo DEPLOY_TOKEN=made-$((6 * 7))-just-now > .env; cat .env";
  const repo = project([{ id: "a", command }], {}, { ".gitignore": ".env" });
  const release = repo.latch();
  const run = repo.start("run", "w", "--verbose");
  await run.printed("a | start");
  await release();
  expect((await run.done).stderr).toContain("a | DEPLOY_TOKEN=***\n");
});
