import { expect, test } from "vitest";
import { workflowText } from "../runtime/support.ts";
import { startTeam } from "../support/github/team.ts";

const BUILD = `mkdir out; node -e 'fs.writeFileSync("out/app.bin", crypto.randomBytes(51 * 2 ** 20))'; git hash-object out/app.bin`;

test("a build that is too large for a ref crosses jobs as an Actions artifact, and reaches a laptop", async () => {
  const check = 'test "$(git hash-object out/app.bin)" = {{build.output}}';
  const steps = [
    { id: "build", command: BUILD, artifacts: ["out"] },
    { id: "check", job: "check", depends_on: ["build"], command: `${check}; echo checked > note` },
    { id: "ask", type: "user_input", job: "check", depends_on: ["check"], prompt: "Ship?" },
    { id: "ship", job: "check", depends_on: ["ask"], command: `${check}; cat note` },
  ];
  const team = await startTeam({
    ".gitignore": "out\n",
    "workflows/w.yaml": workflowText(steps, { trigger: { type: "manual" } }),
  });
  const { server, repo } = team;
  server.fault(/^PUT \/blobs/, { status: 503, skip: 1 });
  const actions = team.actionsRun("w", { event: "workflow_dispatch" });
  for (const id of ["start", "check"]) {
    const job = await actions.job(id);
    expect(job.code, job.log).toBe(0);
    expect(job.log).not.toContain("sig=");
  }
  actions.end();
  // The second job's small change builds on the artifact, and fits in the ref.
  expect(server.artifacts.all).toHaveLength(1);
  expect(Number(/size-pack: (\d+)/.exec(repo.git("count-objects", "-v"))[1])).toBeLessThan(1024);

  const [artifact] = server.artifacts.all;
  const laptop = repo.clone("alice");
  await laptop.baton("sync");
  artifact.expired = true;
  expect((await laptop.baton("answer", "last", "yes")).stderr).toMatch(/Actions artifact \d+.*expired/s);
  artifact.expired = false;
  expect((await laptop.baton("resume", "last", "--json")).json.steps.ship.output).toBe("checked");
});

test.each([false, true])(
  "a run that ends on a runner keeps its small ignored outputs for apply, and names large ones (memory: %s)",
  async (memory) => {
    const command = "mkdir -p out; head -c {{size}} /dev/zero > out/picture";
    const steps = [{ id: "draw", command, output: { path: "out/picture" } }];
    const keys = { trigger: { type: "manual" }, inputs: [{ name: "size" }], memory };
    const team = await startTeam({ ".gitignore": "out\n", "workflows/w.yaml": workflowText(steps, keys) });
    const laptop = team.repo.clone("alice");
    const applied = async (size) => {
      const actions = team.actionsRun("w", { event: "workflow_dispatch", payload: { inputs: { size } } });
      const { outputs, log } = await actions.job("start");
      expect(outputs.status, log).toBe("success");
      actions.end();
      return (await laptop.baton("apply", outputs.run, "--json")).json;
    };
    expect(await applied("5000000")).toMatchObject({ files: [], left_behind: ["out/picture"] });
    expect(await applied("3")).toMatchObject({ files: [{ path: "out/picture" }], left_behind: [] });
    expect(laptop.read("out/picture")).toBe("\0\0\0");
  },
);
