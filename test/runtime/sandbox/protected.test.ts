// `open_pr` asks a person before it pushes a change to what decides how later runs and reviews go.
import { expect, test } from "vitest";
import { protectedAmong } from "../../../src/workflow/sandbox/protected-paths.js";
import { startGitHub } from "../../support/github/server.ts";
import { IDENTITY } from "../../support/scratch.ts";
import { project, withNotes } from "../support.ts";

test("what is protected, and what `allow_paths` lets through", () => {
  const guarded =
    `.github/actions/baton/index.js .GitHub/x docs/CODEOWNERS baton.yaml workflows/parts/a.yml a/.gitattributes
    .husky/pre-commit .claude/settings.json .claude pkg/AGENTS.md .mcp.json hooks/pre-push`.split(/\s+/);
  const ordinary = ["src/github.ts", "workflows/order.ts", "my.github/x", "hooks.ts", "README.md"];
  const left = (...allowed) => protectedAmong([...guarded, ...ordinary], allowed, ["hooks"]);
  const passed = (...allowed) => guarded.filter((path) => !left(...allowed).includes(path));
  expect(left()).toEqual(guarded);
  expect(passed("./.github/", "**/*.md")).toEqual([".github/actions/baton/index.js", "pkg/AGENTS.md"]);
  expect([passed(".github", "!.github/actions"), passed("!baton.yaml")]).toEqual([[], []]);
});

async function proposing(command, more = {}, rest = {}) {
  const steps = [
    { id: "edit", command, env: IDENTITY },
    { id: "pr", type: "open_pr", depends_on: ["edit"], title: "Tidy", branch: "tidy", ...more },
  ];
  const repo = (await startGitHub()).addRepository("ada/sample", {
    from: project(steps, rest, { CODEOWNERS: "* @ada" }),
  });
  return { repo, clone: withNotes(repo.clone("ada")) };
}

test("nothing is pushed until a person approves those very contents", async () => {
  const { repo, clone } = await proposing(
    "git rm -q CODEOWNERS; git commit -qm Remove; echo a > a; echo x > AGENTS.md",
    {
      on_fail: "skip",
      retry: { max_attempts: 3 },
    },
  );
  const paused = await clone.json("run", "w");
  expect(paused).toMatchObject({
    code: 3,
    waiting: [{ step: "pr", kind: "protected", choices: ["approve", "reject"] }],
  });
  expect(paused.waiting[0].prompt).toContain("protected paths: AGENTS.md, CODEOWNERS.");
  for (const command of ["resume", "force-pass"]) await clone.baton(command, "last", "--yes");
  clone.write({ [`${paused.workspace}/AGENTS.md`]: "other words" });
  expect(await clone.json("approve", "last")).toMatchObject({ code: 3, waiting: [{ kind: "protected" }] });
  expect([repo.sha("tidy"), repo.pulls]).toEqual([undefined, []]);
  expect(await clone.json("approve", "last")).toMatchObject({ status: "success" });
  expect(repo.git("show", "tidy:AGENTS.md")).toBe("other words");
});

test("it does not ask about allowed paths, or about what the run merged from its base", async () => {
  const { repo, clone } = await proposing("git fetch -q; git merge -q origin/main; echo x > AGENTS.md", {
    allow_paths: ["AGENTS.md"],
  });
  repo.receive(repo.clone("ada").commit({ CODEOWNERS: "* @bob" }));
  expect(await clone.json("run", "w")).toMatchObject({ status: "success" });
  expect(repo.git("diff", "--name-only", "main", "tidy")).toBe("AGENTS.md");
});

test("a private workflow asks before it opens a pull request that anyone could read", async () => {
  const { repo, clone } = await proposing("echo mended > a", {}, { private: true });
  expect((await clone.json("run", "w", "--yes")).waiting[0].prompt).toContain("anyone could read its pull request");
  expect([repo.sha("tidy"), repo.pulls]).toEqual([undefined, []]);
  expect([(await clone.json("approve", "last")).status, repo.pulls.length]).toEqual(["success", 1]);
  repo.private = true;
  expect((await clone.json("run", "w")).status).toBe("success");
});
