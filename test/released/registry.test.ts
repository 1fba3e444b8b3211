// The files in fixtures/<version> were written by that release. They are never regenerated.
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { openArchive } from "../../src/features/registry/archive.ts";
import { requireIndex } from "../../src/features/registry/index-file.ts";
import { readLock } from "../../src/features/registry/lock.ts";
import { folderShelf } from "../../src/features/registry/shelves.ts";
import { Folder } from "../support/scratch.ts";

const FIXTURES = join(import.meta.dirname, "fixtures");
const FILES = ["agents/sorter.md", "parts/gather.yaml", "skills/labelling/SKILL.md", "triage.yaml"];

function copyOf(release) {
  const folder = new Folder();
  for (const name of ["registry", "baton.lock", "triage-1.1.tgz"])
    cpSync(join(FIXTURES, release, name), folder.path(name), { recursive: true });
  return folder;
}

// A release that changed none of these formats has no such files.
const RELEASES = readdirSync(FIXTURES).filter((release) => existsSync(join(FIXTURES, release, "baton.lock")));

describe.each(RELEASES)("what %s wrote", (release) => {
  test("its index and lock file open whole: the locked version installs as it was, and then updates", async () => {
    const folder = copyOf(release);
    const lock = folder.read("baton.lock");
    const { json } = await folder.baton(
      "community",
      "install",
      "triage@1.0",
      "--registry",
      "./registry",
      "-y",
      "--json",
    );
    expect(json.written).toHaveLength(FILES.length);
    expect(folder.read("baton.lock")).toBe(lock);
    await folder.baton("community", "update", "-y");
    expect(folder.read("workflows/triage.yaml")).toContain("by urgency");
  });

  test("its archive opens whole", async () => {
    const { versions } = await openArchive(copyOf(release).path("triage-1.1.tgz"));
    expect(versions.map(({ version, message, files }) => [version, message, [...files.keys()]])).toEqual([
      ["1.1", "Sort by urgency", FILES],
      ["1.0", "Add triage", FILES],
    ]);
  });
});

test("a newer format is refused, with a request to upgrade", async () => {
  const folder = copyOf("0.1.0");
  const newer = (text) => text.replace(/("format": ?)1/, "$19");
  const tar = gunzipSync(readFileSync(folder.path("triage-1.1.tgz"))).toString("latin1");
  folder.write({
    "registry/community-index.json": newer(folder.read("registry/community-index.json")),
    "newer.tgz": gzipSync(Buffer.from(newer(tar), "latin1")),
  });
  const opens = [
    async () => readLock((path) => newer(folder.read(path))),
    async () => requireIndex(folderShelf(folder.path("registry")), "it"),
    () => openArchive(folder.path("newer.tgz")),
  ];
  for (const open of opens) {
    await expect(open()).rejects.toMatchObject({
      message: expect.stringContaining("has format 9"),
      hint: "Upgrade Baton.",
    });
  }
});
