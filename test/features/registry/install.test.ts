import { execFileSync } from "node:child_process";
import { renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { regenerateIndex } from "../../../src/features/registry/host.ts";
import { Folder, scratchRepo } from "../../support/scratch.ts";
import { EMPTY_INDEX, greet, project, published, SETTINGS, TRIAGE } from "./samples.ts";

const FILE = "workflows/greet.yaml";
const STORED = "workflows/community/greet/1.0/greet.yaml";

function release(registry, version, files, name = "greet") {
  registry.write(published(name, version, files));
  expect(regenerateIndex(registry.dir).problems).toEqual([]);
  return registry;
}

/** A registry in a folder, with greet 1.0, and a project that uses it. */
function start(files = { "greet.yaml": greet("1.0") }) {
  const registry = release(scratchRepo(EMPTY_INDEX), "1.0", files);
  return { registry, repo: project({ "baton.yaml": `${SETTINGS}registry: ${registry.dir}\n` }) };
}

test("a package carries its parts, persona and skill; installing shows its powers, asks, locks and compiles", async () => {
  const registry = new Folder().write(EMPTY_INDEX);
  const author = project({
    ...TRIAGE,
    ".agents/skills/labelling/.DS_Store": "\0",
    "workflows/other.yaml": greet("1.0"),
  });
  expect((await author.baton("community", "publish", "triage", "--registry", registry.dir, "-y")).code).toBe(0);

  const repo = project();
  const asked = await repo.baton("community", "install", "triage", "--registry", registry.dir);
  expect(asked).toMatchObject({ code: 2, stderr: expect.stringMatching(/TRACKER_KEY.*echo issues.*--yes/s) });
  expect(repo.git("status", "--short")).toBe("");

  const { json } = await repo.baton("community", "install", "triage", "--registry", registry.dir, "-y", "--json");
  const shared = ["baton", "baton_check", "baton_sweep"].map((name) => `.github/workflows/${name}.yml`);
  const compiled = [...shared, ".github/workflows/baton-triage.yml"];
  expect(json.written.sort()).toEqual([...Object.keys(TRIAGE), ...compiled, "baton.lock"].sort());
  for (const [path, text] of Object.entries(TRIAGE)) expect(repo.read(path)).toBe(text);
  expect(statSync(repo.path(".agents/skills/labelling/scripts/标签.sh")).mode & 0o100).toBe(0o100);
  expect(JSON.parse(repo.read("baton.lock")).packages.triage).toMatchObject({ version: "1.0", sha256: json.sha256 });
  expect((await repo.baton("compile", "--check")).code).toBe(0);

  await repo.baton("delete", "triage", "-y");
  expect(repo.git("status", "--short", "-uall")).toBe(shared.map((path) => `?? ${path}`).join("\n"));
});

test("a package's hash is that of its files' hashes, as the docs say", () => {
  const { registry } = start();
  const hash = (input) =>
    execFileSync(process.execPath, ["-p", "crypto.hash('sha256', fs.readFileSync(0))"], { input }).toString().trim();
  const [{ sha256 }] = JSON.parse(registry.read("community-index.json")).workflows[0].versions;
  expect(sha256).toBe(hash(`${hash(greet("1.0"))}  greet.yaml\n`));
});

test("installing never replaces a file that is already there", async () => {
  const { repo } = start();
  repo.commit({ [FILE]: greet("7") });
  expect((await repo.baton("community", "install", "greet", "-y")).stderr).toContain(`${FILE} already exists`);
  expect(repo.git("status", "--short")).toBe("");
});

describe("a registry is refused, with nothing written, when it", () => {
  const editIndex = (from, to) => (registry) =>
    registry.write({ "community-index.json": registry.read("community-index.json").replace(from, to) });
  const link = (path) => (registry) => {
    renameSync(registry.path(path), registry.path("elsewhere"));
    symlinkSync(registry.path("elsewhere"), registry.path(path));
  };
  test.each([
    ["has a changed file", (registry) => registry.write({ [STORED]: greet("1.0", { word: "other" }) }), "SHA-256 hash"],
    ["lacks the package", (registry) => rmSync(registry.path(STORED)), "greet/1.0 is missing"],
    ["has a corrupt index", editIndex(/}\n$/, ""), "is corrupt"],
    ["has an index of another shape", editIndex('"tags":[', '"tags":[1,'), "/workflows/0/tags/0 must be string"],
    [
      "names a path outside the package",
      editIndex('"sha256"', '"files":["../greet.yaml"],"sha256"'),
      "leaves its folder",
    ],
    ["holds a linked folder", link("workflows/community/greet"), "is a link"],
    [
      "holds a file that is too large",
      (registry) => registry.write({ [STORED]: "#".repeat(11 << 20) }),
      "larger than 10 MiB",
    ],
    ["commits a link", link(STORED), "is a link", "file://"],
  ])("%s", async (_, spoil, message, scheme = "") => {
    const { registry, repo } = start();
    spoil(registry);
    if (scheme) registry.commit();
    const result = await repo.baton("community", "install", "greet", "--registry", scheme + registry.dir, "-y");
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    expect(repo.git("status", "--short")).toBe("");
  });
});

test("a version that changes in the registry keeps its hash in the index, and is refused by a lock that pins it", async () => {
  const { registry, repo } = start();
  await repo.baton("community", "install", "greet", "-y");
  registry.write({ [STORED]: greet("1.0", { word: "other" }) });
  expect(regenerateIndex(registry.dir).changed).toBe(false);
  regenerateIndex(registry.write(EMPTY_INDEX).dir);
  expect((await repo.baton("community", "update", "-y")).stderr).toContain("baton.lock pins it");
  expect(repo.read(FILE)).toBe(greet("1.0"));
});

describe("update", () => {
  test("keeps an edit beside the version line, drops an unused part, and passes over a prerelease", async () => {
    const part = "name: part\nsteps:\n  - {id: p, command: echo part}\n";
    const using = `${greet("1.0")}\n  - {id: sub, type: workflow, uses: parts/part.yaml}\n`;
    const { registry, repo } = start({ "greet.yaml": using, "parts/part.yaml": part });
    await repo.baton("community", "install", "greet", "-y");
    // As an editor on Windows saves it.
    repo.write({ [FILE]: `\uFEFF${using.replace("Greets", "Welcomes").replaceAll("\n", "\r\n")}` });
    release(registry, "1.1", { "greet.yaml": greet("1.1", { word: "hi" }) });
    release(registry, "2.0-beta", { "greet.yaml": greet("2.0-beta") });

    const { json } = await repo.baton("community", "update", "-y", "--json");
    expect(json).toMatchObject([
      { previous: "1.0", version: "1.1", merged: [FILE], removed: ["workflows/parts/part.yaml"] },
    ]);
    expect(repo.read(FILE)).toBe(greet("1.1", { word: "hi" }).replace("Greets", "Welcomes"));
    expect((await repo.baton("community", "outdated", "--json")).json).toEqual([]);
  });

  test("writes nothing over a conflict, unless asked for both sides", async () => {
    const { registry, repo } = start();
    await repo.baton("community", "install", "greet", "-y");
    repo.commit({ [FILE]: greet("1.0", { word: "mine" }) });
    release(registry, "1.1", { "greet.yaml": greet("1.1", { word: "theirs" }) });
    expect(await repo.baton("community", "update", "-y")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--markers"),
    });
    expect(repo.git("status", "--short")).toBe("");
    await repo.baton("community", "update", "-y", "--markers");
    expect(repo.read(FILE)).toMatch(/<<<<<<< yours\n.*mine\n=======\n.*theirs\n>>>>>>> greet@1.1/);
  });

  test("takes the original from git when the registry no longer has it", async () => {
    const { registry, repo } = start();
    await repo.baton("community", "install", "greet", "-y");
    repo.commit().write({ [FILE]: greet("1.0", { last: "mine" }) });
    rmSync(registry.path("workflows/community/greet/1.0"), { recursive: true });
    release(registry, "1.1", { "greet.yaml": greet("1.1", { word: "hi" }) });
    await repo.baton("community", "update", "-y");
    expect(repo.read(FILE)).toBe(greet("1.1", { word: "hi", last: "mine" }));
  });
});

test("a registry that cannot be reached is served from the cache, which says so", async () => {
  const { registry, repo } = start();
  const url = ["--registry", `file://${registry.commit().dir}`];
  expect((await repo.baton("community", "list", ...url, "--offline")).stderr).toContain("no cached copy");
  expect(await repo.baton("community", "list", "DEMO", ...url)).toMatchObject({
    stderr: "",
    stdout: expect.stringContaining("uses: commands"),
  });
  rmSync(registry.path(".git"), { recursive: true });
  const stale = await repo.baton("community", "install", "greet@1.0", ...url, "-y");
  expect(stale).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/may be stale: this is the cached copy from \S+ ago/),
  });
  expect(repo.read(FILE)).toBe(greet("1.0"));
});

test("owners add and remove each other, and publish warns of a script that stays behind", async () => {
  const registry = new Folder().write(EMPTY_INDEX);
  const command = `bash "./scripts/greet.sh" README.md; {{repo}}/run --to=gone.py`;
  const files = { "scripts/greet.sh": "echo hi\n", run: "#!/bin/sh\n", "README.md": "" };
  const repo = project({ ...files, [FILE]: greet("1.0", { last: `x; ${command}` }) });
  const as = (login, ...args) => {
    repo.git("config", "user.name", login);
    return repo.baton("community", ...args, "--registry", registry.dir, "-y", "--json");
  };
  const first = await as("alice", "publish", "greet");
  expect(first.json.left_behind.map(({ path }) => path)).toEqual(["scripts/greet.sh", "run"]);
  expect(first.stderr).toContain("last calls scripts/greet.sh, which stays behind");

  expect((await as("bob", "owners", "greet", "--add", "bob")).json.error.message).toContain("belongs to alice");
  expect((await as("alice", "owners", "greet", "--remove", "alice")).json.error.message).toContain("no owner");
  await as("alice", "owners", "greet", "--add", "@bob", "--add", "Alice");
  expect((await as("carol", "owners", "greet")).json.owners).toEqual(["alice", "bob"]);
  repo.write({ [FILE]: greet("1.1") });
  expect((await as("bob", "publish", "greet")).code).toBe(0);
  await as("bob", "owners", "greet", "--remove", "alice");
  repo.write({ [FILE]: greet("1.2") });
  expect((await as("alice", "publish", "greet")).json.error.message).toContain("belongs to bob");
});

test("on a host with no pull requests, publishing pushes a branch", async () => {
  const registry = scratchRepo(EMPTY_INDEX);
  const author = project({ [FILE]: greet("1.0") });
  const { json } = await author.baton(
    "community",
    "publish",
    "greet",
    "--registry",
    `file://${registry.dir}`,
    "-y",
    "--json",
  );
  expect(registry.git("show", `${json.branch}:${STORED}`)).toBe(greet("1.0").trimEnd());
});
