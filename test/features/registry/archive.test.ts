import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Header } from "tar";
import { expect, test } from "vitest";
import { openArchive, packArchive } from "../../../src/features/registry/archive.ts";
import { inspectPackage } from "../../../src/features/registry/collect.ts";
import { storedAt } from "../../../src/features/registry/package.ts";
import { cloneOf, Folder } from "../../support/scratch.ts";
import { greet, project, TRIAGE } from "./samples.ts";

const FILE = "workflows/triage.yaml";
const PART = "workflows/parts/gather.yaml";

test("an export is the same from any clone, holds every version, and imports whole", async () => {
  const author = project(TRIAGE).commit({ [FILE]: "name: [broken" });
  const newer = {
    ...TRIAGE,
    [FILE]: TRIAGE[FILE].replace("1.0", "1.1"),
    [PART]: TRIAGE[PART].replace("issues", "more"),
  };
  author.commit(newer, "Gather more");
  const clone = cloneOf(author.dir);
  const exported = await author.baton("community", "export", "triage", "--json");
  expect(exported.json).toMatchObject({ file: author.path("triage-1.1.tgz"), versions: ["1.1", "1.0"] });
  expect(exported.stderr).toContain("left out commit");
  await clone.baton("community", "export", "triage", "--out", "out/copy.tgz", { env: { TZ: "Asia/Shanghai" } });
  expect(readFileSync(clone.path("out/copy.tgz"))).toEqual(readFileSync(exported.json.file));
  expect((await openArchive(exported.json.file)).versions[0]).toMatchObject({ author: "Test", message: "Gather more" });

  const reader = new Folder();
  await reader.baton("community", "import", exported.json.file, "1.0");
  for (const [path, text] of Object.entries(TRIAGE)) expect(reader.read(path)).toBe(text);
  reader.write({ [FILE]: TRIAGE[FILE].replace("Sort them", "Sort well") });
  await reader.baton("community", "import", exported.json.file);
  expect([reader.read(FILE), reader.read(PART)]).toEqual([newer[FILE].replace("Sort them", "Sort well"), newer[PART]]);
});

test("a persona from baton.yaml travels as a file, and a secret in an old version is pointed out", async () => {
  const workflow = (prompt) => `name: ask\nsteps:\n  - {id: a, agent: poet, prompt: ${prompt}}\n`;
  const author = project({
    "baton.yaml": "agents:\n  poet: {prompt: Rhyme., model: large}\n",
    "workflows/ask.yaml": workflow(`ghp_${"a1".repeat(18)}`),
  });
  const { stderr } = await author.write({ "workflows/ask.yaml": workflow("Go") }).baton("community", "export", "ask");
  expect(stderr).toMatch(/ask.yaml:3 holds a GitHub token in commit/);
  const [onDisk] = (await openArchive(author.path("ask.tgz"))).versions;
  expect(Object.fromEntries(onDisk.files)).toEqual({ "ask.yaml": workflow("Go"), "agents/poet.md": "Rhyme.\n" });
});

function tarOf(entries) {
  const blocks = entries.flatMap(({ text = "", ...fields }) => {
    const body = Buffer.from(text);
    const header = new Header({ type: "File", mode: 0o644, size: body.length, ...fields });
    header.encode();
    return [header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]), { level: 1 });
}

const files = new Map([["greet.yaml", greet("1.0")]]);
const manifest = {
  path: "baton-archive.json",
  text: JSON.stringify({ format: 1, name: "greet", versions: [{ name: "greet", ...storedAt("v", files) }] }),
};
const sound = [manifest, { path: "v/greet.yaml", text: greet("1.0") }];
const packed = (more) =>
  packArchive({ name: "greet", versions: [{ name: "greet", files: new Map([...files, ...Object.entries(more)]) }] });

test.each([
  ["is no archive", () => "hello", "not a .tgz"],
  ["is cut short", () => tarOf(sound).subarray(0, -20), "corrupt"],
  ["holds no tar", () => gzipSync("hello"), "corrupt"],
  ["is compressed twice", () => gzipSync(tarOf(sound)), "compressed twice"],
  ["unpacks to too much", () => gzipSync(Buffer.alloc(65 << 20), { level: 1 }), "larger than 64 MiB"],
  ["has no manifest", () => tarOf(sound.slice(1)), "no baton-archive.json"],
  ["lacks a file", () => tarOf([manifest]), "v/greet.yaml is missing"],
  ["has a changed file", () => tarOf([manifest, { path: "v/greet.yaml", text: greet("1.1") }]), "SHA-256 hash"],
  ["has a file twice", () => tarOf([...sound, sound[1]]), "twice"],
  ["has an unlisted file", () => tarOf([...sound, { path: "v/more.yaml" }]), "does not list"],
  ["has a path that climbs", () => tarOf([...sound, { path: "../out.yaml" }]), "leaves its folder"],
  ["has an absolute path", () => tarOf([...sound, { path: "/out.yaml" }]), "leaves its folder"],
  ["has a symbolic link", () => tarOf([...sound, { path: "v/l", type: "SymbolicLink", linkpath: ".." }]), "is a link"],
  ["has a hard link", () => tarOf([...sound, { path: "v/l", type: "Link", linkpath: "v/greet.yaml" }]), "is a link"],
  ["has a hidden folder", () => packed({ ".github/workflows/x.yml": "" }), "not a plain name"],
  ["has a program", () => packed({ "setup.sh": "" }), "is not a workflow"],
  ["has names that differ only in case", () => packed({ "Greet.yaml": "" }), "collides"],
  ["has a package over the limit", () => packed({ "big.yaml": "#".repeat(11 << 20) }), "larger than 10 MiB"],
])("an archive that %s is refused", async (_, make, message) => {
  const folder = new Folder(undefined, {}).write({ "a.tgz": await make() });
  await expect(openArchive(folder.path("a.tgz"))).rejects.toThrow(message);
});

test("a package may hold nothing that its workflow does not use", () => {
  const inspect = (path) => () =>
    inspectPackage({ name: "greet", version: "1.0", files: new Map([...files, [path, greet("1.0")]]) });
  expect(inspect("other.yaml")).toThrow("does not use");
  expect(inspect("agents/security.md")).toThrow("does not use");
});

test("importing a spoiled archive writes nothing", async () => {
  const repo = project({ "good.tgz": tarOf(sound), "bad.tgz": tarOf([...sound, { path: "../out.yaml" }]) });
  expect(await repo.baton("community", "import", "bad.tgz")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("bad.tgz is refused"),
  });
  expect(repo.git("status", "--short")).toBe("");
  expect((await repo.baton("community", "import", "good.tgz")).code).toBe(0);
});
