import { expect, test } from "vitest";
import { startTeam } from "../../support/github/team.ts";
import { addOrigin, Folder } from "../../support/scratch.js";
import { project, step, withNotes, workflowText } from "../support.js";
import { published } from "./support.js";

const LINK = "https://github.example.invalid/acme/app/security/secret-scanning/unblock-secret/1";
/** Refuses a push that brings the word FIXTURE in a run's events, in the form that GitHub's refusals have. */
const PROTECTION = `#!/bin/sh
echo >> pushes
test -e allowed && exit
while read old new ref; do
  git grep -q FIXTURE $new || continue
  printf 'error: GH013: Repository rule violations found for %s.\\n\\n- GITHUB PUSH PROTECTION\\n  —————\\n' $ref
  printf '    - Push cannot contain secrets\\n      —— Acme Key ———\\n       (?) Follow this URL.\\n       ${LINK}\\n'
  exit 1
done
`;
const MANUAL = { trigger: { type: "manual" } };
const PRINT = "echo FIX''TURE";
const runsOn = (origin) => new Folder(origin).git("for-each-ref", "refs/baton/runs");

test("a run that rests on commits which origin lacks is shared only with --yes", async () => {
  const repo = project([step("a", "echo a > a"), { id: "ok", type: "approve", depends_on: ["a"] }]);
  const origin = addOrigin(repo);
  repo.commit({ draft: "my draft" }, "Draft an idea");
  await repo.baton("run", "w", "--yes");
  const asked = await repo.json("sync");
  expect(asked).toMatchObject({ code: 1, runs: [{ result: "refused", message: expect.stringContaining("--yes") }] });
  expect(runsOn(origin)).toBe("");
  const agreed = await repo.json("sync", "--yes");
  expect(agreed).toMatchObject({ runs: [{ result: "pushed" }], stderr: expect.stringContaining("Draft an idea") });
  expect(published(origin)).toContain("my draft");
});

test("push protection stops a run at once, with its reason and link, and holds up no other run", async () => {
  const repo = project(
    [
      { id: "ok", type: "approve" },
      step("print", PRINT, { depends_on: ["ok"], once: true }),
      step("costly", "", { depends_on: ["print"] }),
    ],
    {},
    { "workflows/other.yaml": workflowText([{ id: "a", command: PRINT }], { name: "other" }) },
  );
  const origin = new Folder(addOrigin(repo)).write({ "hooks/pre-receive": PROTECTION });
  await repo.baton("run", "other");
  const { run } = await repo.json("run", "w");
  expect((await repo.json("sync")).runs).toMatchObject([
    { workflow: "other", result: "refused", message: expect.stringContaining(LINK) },
    { workflow: "w", result: "pushed" },
  ]);

  for (const verb of ["approve", "resume"]) {
    const { code, stderr } = await repo.baton(verb, run);
    expect(code).toBe(1);
    expect(stderr).toMatch(/origin refused the push:.*GH013.*Push cannot contain secrets.*Acme Key/s);
    expect(stderr).toContain(LINK);
    expect(stderr).not.toContain("Could not reach");
    expect(repo.trace()).toEqual(["print"]);
  }
  origin.write({ allowed: "" });
  expect((await repo.json("resume", run)).status).toBe("success");
  expect(repo.trace()).toEqual(["print", "costly"]);
});

test("on a runner, push protection fails the job with its reason and link", async () => {
  const team = await startTeam({ "workflows/w.yaml": workflowText([{ id: "a", command: PRINT }], MANUAL) });
  new Folder(team.repo.dir).write({ "hooks/pre-receive": PROTECTION });
  team.repo.git("config", "core.hooksPath", "hooks");
  const job = await team.actionsRun("w", { event: "workflow_dispatch" }).job("start");
  expect(job.code).toBe(1);
  expect(job.annotations.findLast(({ command }) => command === "error").message).toContain(LINK);
});

test("a private workflow, and one that uses it, stay off a repository unless GitHub says it is private", async () => {
  const team = await startTeam({
    "workflows/w.yaml": workflowText([{ id: "a", command: "echo a weakness" }], { ...MANUAL, private: true }),
    "workflows/outer.yaml": workflowText([{ id: "in", uses: "w" }], { name: "outer" }),
  });
  const { repo, server } = team;
  const start = () => team.actionsRun("w", { event: "workflow_dispatch" }).job("start");
  const refused = await start();
  expect(refused.code).toBe(1);
  expect(refused.log).toContain("w is private, and anyone could read its run");

  const laptop = withNotes(team.folder);
  laptop.git("update-ref", "refs/remotes/origin/main", "HEAD");
  await laptop.baton("run", "outer");
  const skipped = (why) => ({ code: 0, runs: [{ result: "skipped", message: expect.stringContaining(why) }] });
  expect(await laptop.json("sync", "--yes", { env: server.env() })).toMatchObject(skipped("origin may be public"));
  const env = server.env("alice");
  expect(await laptop.json("sync", "last", "--yes", { env })).toMatchObject(skipped("origin is public"));
  expect(runsOn(repo.dir)).toBe("");

  repo.private = true;
  expect((await laptop.json("sync", { env })).runs).toMatchObject([{ result: "pushed" }]);
  expect((await start()).outputs.status).toBe("success");
});

test("a pull request from a terminal needs the person's word for their commits, and passes their hook", async () => {
  const steps = [
    { id: "edit", command: 'echo "$TEXT" > a; mkdir -p hooks; printf "#!/bin/sh\\nexit 0\\n" > hooks/pre-push' },
    { id: "ok", type: "approve", depends_on: ["edit"] },
    { id: "pr", type: "open_pr", depends_on: ["ok"], title: "Edit", branch: "edit", allow_paths: ["hooks"] },
  ];
  const hook = '#!/bin/sh\ntest -e "$OUT/allow" || { echo "the scanner says no"; exit 1; }\n';
  const files = { "workflows/w.yaml": workflowText(steps, { workspace: "worktree" }), "hooks/pre-push": hook };
  const { repo, server, folder } = await startTeam(files, { compile: false });
  const laptop = withNotes(folder);
  Object.assign(laptop.env, server.env("alice"));
  laptop.git("update-ref", "refs/remotes/origin/main", "HEAD");
  laptop.commit({ draft: "my draft" }, "Draft an idea").git("config", "core.hooksPath", "hooks");
  const error = async (...args) => (await laptop.json(...args)).steps.pr.error;

  await laptop.baton("run", "w", "--yes", { env: { TEXT: `ghp_${"c3".repeat(18)}` } });
  expect(await error("approve", "last")).toContain("nothing was pushed: a holds a GitHub token");

  const { run, stderr } = await laptop.json("run", "w", { env: { TEXT: "fine" } });
  expect(stderr).toContain("rests on commits that origin lacks");
  expect(await error("approve", run)).toContain(`baton resume ${run} --yes`);
  expect(await error("resume", run, "--yes")).toContain("the scanner says no");
  expect(repo.sha("edit")).toBeUndefined();
  laptop.write({ [laptop.out("allow")]: "" });
  expect((await laptop.json("resume", run)).status).toBe("success");
  expect(repo.git("show", "edit:a")).toBe("fine");
});
