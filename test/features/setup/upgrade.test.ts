import { expect, test } from "vitest";
import { regenerateIndex } from "../../../src/features/registry/host.ts";
import { runAction } from "../../support/github/job.ts";
import { startTeam } from "../../support/github/team.ts";
import { scratchRepo } from "../../support/scratch.ts";
import { EMPTY_INDEX, greet, published } from "../registry/samples.ts";

const FILE = "workflows/greet.yaml";
const WITH_SECRET = `${greet("1.2")}    secrets: [DEPLOY_KEY]\n`;

/** A team that has installed greet 1.0 and wave 1.0 from a registry on the stand-in, and edited wave. */
async function start() {
  const team = await startTeam({}, { github: "upgrade: true" });
  const source = scratchRepo(EMPTY_INDEX);
  const registry = team.server.addRepository("acme/flows", { from: source });
  const release = (name, version, text = greet(version, { name, word: `hello-${version}` })) => {
    regenerateIndex(source.write(published(name, version, { [`${name}.yaml`]: text })).dir);
    registry.receive(source.commit());
  };
  for (const name of ["greet", "wave"]) {
    release(name, "1.0");
    await team.folder.baton("community", "install", name, "--registry", "acme/flows", "-y", {
      env: team.server.env("alice"),
    });
  }
  team.repo.receive(team.folder.commit({ "workflows/wave.yaml": greet("1.0", { name: "wave", word: "ours" }) }));
  return { ...team, release };
}

test("upgrade updates what merges, and shows the changes in power, in the checkout or in a pull request", async () => {
  const { repo, release } = await start();
  release("greet", "1.2", WITH_SECRET);
  release("wave", "1.1");
  const clone = repo.clone("alice");
  clone.write({ "notes.txt": "Mine" });

  const proposed = await clone.baton("upgrade", "--pr", "-y");
  expect(proposed.stderr).toContain("wave stays at 1.0, since 1.1 conflicts with your edits");
  expect([clone.git("status", "--short"), clone.git("worktree", "list").split("\n").length]).toEqual([
    "?? notes.txt",
    1,
  ]);
  expect(repo.pulls).toMatchObject([{ title: "Upgrade greet", body: expect.stringContaining("+ secret DEPLOY_KEY") }]);
  const files = [".github/workflows/baton-greet.yml", "baton.lock", FILE];
  expect(repo.git("diff", "--name-only", "main", "baton/upgrade").split("\n")).toEqual(files);

  expect((await clone.baton("upgrade")).code).toBe(2);
  const { json } = await clone.baton("upgrade", "-y", "--json");
  expect([json.written.sort(), clone.read(FILE)]).toEqual([files, WITH_SECRET]);
  expect(json.powers).toEqual([{ path: files[0], gained: ["secret DEPLOY_KEY"], lost: [] }]);
  expect((await clone.baton("upgrade")).stdout).toContain("Everything is up to date.");
});

test("the sweep proposes each set of versions once, and leaves the Actions files to a person", async () => {
  const { repo, folder, release } = await start();
  expect(folder.read(".github/workflows/baton_sweep.yml")).toContain("mode: upgrade");
  const sweep = () => runAction(repo, { event: "schedule", file: "baton_sweep.yml", inputs: { mode: "upgrade" } });
  release("greet", "1.1");
  expect((await sweep()).log).toContain("Opened");
  expect(repo.git("show", `baton/update-workflows:${FILE}`)).toContain("hello-1.1");
  repo.pulls[0].state = "closed";
  expect((await sweep()).log).toContain("proposed already");

  release("greet", "1.2", WITH_SECRET);
  await sweep();
  expect(repo.pulls[1].body).toContain("Run `baton compile` on this branch");
  expect(repo.git("diff", "--name-only", "main", "baton/update-workflows")).toBe(`baton.lock\n${FILE}`);
});
