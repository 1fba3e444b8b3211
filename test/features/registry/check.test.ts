import { rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { checkSubmission } from "../../../src/features/registry/check.ts";
import { regenerateIndex } from "../../../src/features/registry/host.ts";
import { folderShelf } from "../../../src/features/registry/shelves.ts";
import { Folder } from "../../support/scratch.ts";
import { greet, published } from "./samples.ts";

const INDEX = "community-index.json";
const OWNERS = "workflows/community/greet/owner.json";
const version = (number, { name = "greet", owner = "alice", more = {}, text = greet(number, { name }) } = {}) =>
  published(name, number, { [`${name}.yaml`]: text, ...more }, owner);

/** The problems of a pull request to a registry that has a built-in, and greet 1.9 of alice and carol. */
function problemsOf(author, change) {
  const [base, head] = [0, 1].map(() => {
    const index = '{"format": 1, "builtins": true, "workflows": []}';
    const folder = new Folder(undefined, {}).write({
      [INDEX]: index,
      "workflows/own.yaml": greet("1.0", { name: "own" }),
      ...version("1.9"),
      [OWNERS]: '{"format": 1, "owner": "alice", "co_owners": ["carol"]}',
    });
    regenerateIndex(folder.dir);
    return folder;
  });
  if (typeof change === "function") change(head);
  else head.write(change);
  const contents = (folder) =>
    new Map(folderShelf(folder.dir)([INDEX, "README.md", "workflows"]).map((item) => [item.path, String(item.read())]));
  const [before, after] = [contents(base), contents(head)];
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
  const shelves = { base: folderShelf(base.dir), start: folderShelf(base.dir), head: folderShelf(head.dir) };
  return checkSubmission({ author, changed, ...shelves }).problems.map(({ message }) => message);
}

test.each([
  ["the owner's higher version", "Alice", version("1.10")],
  ["a co-owner's higher version", "Carol", { "workflows/community/greet/1.10/greet.yaml": greet("1.10") }],
  ["a co-owner's change of owners", "carol", { [OWNERS]: '{"format": 1, "owner": "carol", "co_owners": ["bob"]}' }],
  ["a new name", "bob", version("0.1", { name: "wave", owner: "bob" })],
  ["a change that publishes nothing", "bob", { "README.md": "Hello" }],
  [
    "a built-in with its index",
    "bob",
    (head) => regenerateIndex(head.write({ "workflows/own.yaml": greet("1.1", { name: "own" }) }).dir),
  ],
])("accepts %s", (_, author, change) => {
  expect(problemsOf(author, change)).toEqual([]);
});

const linked = (head) =>
  symlinkSync("../1.9/greet.yaml", head.write(version("2.0")).path("workflows/community/greet/2.0/link.yaml"));

test.each([
  ["a changed version", "alice", version("1.9", { text: greet("1.9", { word: "other" }) }), "never changes"],
  ["a file added to a version", "alice", version("1.9", { more: { "greet.test.yaml": "" } }), "never changes"],
  [
    "a removed version",
    "alice",
    (head) => rmSync(head.path("workflows/community/greet/1.9"), { recursive: true }),
    "never changes",
  ],
  ["a lower version", "alice", version("1.8"), "not higher than 1.9"],
  ["the same version spelt otherwise", "alice", version("1.9.0"), "not higher than 1.9"],
  ["another owner's entry", "bob", version("2.0"), "belongs to alice"],
  ["taking an entry over", "bob", version("2.0", { owner: "bob" }), "belongs to alice"],
  ["a changed owner file alone", "bob", published("greet", "", {}, "bob"), "only an owner may change its owners"],
  ["an owner file with no version", "bob", published("wave", "", {}, "bob"), "and no version"],
  ["removing the owner file", "alice", (head) => rmSync(head.path(OWNERS)), "is missing"],
  ["publishing in another's name", "bob", version("1.0", { name: "wave" }), "comes from bob"],
  ["a built-in's name", "alice", version("2.0", { name: "own" }), "name of a built-in"],
  ["a version that its file does not have", "alice", version("2.0", { text: greet("3.0") }), "has version 3.0"],
  [
    "a name that its file does not have",
    "alice",
    version("1.0", { name: "wave", text: greet("1.0") }),
    "is named greet",
  ],
  ["an invalid workflow", "alice", version("2.0", { text: "name: greet\nstep: []" }), "not a valid workflow"],
  ["a secret", "alice", version("2.0", { text: greet("2.0", { word: `ghp_${"a1".repeat(18)}` }) }), "a GitHub token"],
  ["a link", "alice", linked, "is a link"],
  ["too much", "alice", version("2.0", { more: { "big.yaml": "#".repeat(11 << 20) } }), "larger than 10 MiB"],
  [
    "a file outside the package",
    "alice",
    { ...version("2.0"), "README.md": "Hello" },
    "README.md is not part of a package",
  ],
  [
    "a rating typed into the index",
    "bob",
    (head) =>
      head.write({
        [INDEX]: head.read(INDEX).replace('"installs":0', '"installs":9').replace('"owner":"alice"', '"owner":"bob"'),
      }),
    "edited by hand",
  ],
])("refuses %s", (_, author, change, message) => {
  expect(problemsOf(author, change)).toEqual([expect.stringContaining(message)]);
});
