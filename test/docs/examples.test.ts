import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scriptedAgent, withNotes } from "../runtime/support.js";
import { ROOT, scratchRepo, start } from "../support/scratch.js";
import { faultIn } from "./support.js";

const PAGES = [
  "README.md",
  "workflows/skills/baton-workflows/SKILL.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

function blocksIn(page, language) {
  const blocks = [...textOf(page).matchAll(/^( *)```(\w+)\n(.*?)^\1```/gms)].filter((match) => match[2] === language);
  return blocks.map(([, indent, , text]) => text.replace(new RegExp(`^${indent}`, "gm"), ""));
}

test("every whole workflow in the manual validates", async () => {
  const examples = PAGES.flatMap((page) =>
    blocksIn(page, "yaml")
      .filter((text) => text.startsWith("name:") && /^(steps|nodes):/m.test(text))
      .map((text, index) => [`examples/${page}/${index}.yaml`, text]),
  );
  const { json } = await scratchRepo(Object.fromEntries(examples)).baton(
    "validate",
    ...examples.map(([path]) => path),
    "--json",
  );
  expect(json.diagnostics.filter(({ severity, code }) => severity === "error" && code !== "duplicate-name")).toEqual(
    [],
  );
  expect(examples.length).toBeGreaterThan(8);
});

test("every command line in the manual is one that the CLI takes", () => {
  const lines = PAGES.flatMap((page) =>
    blocksIn(page, "sh").flatMap((text) => text.match(/^baton .*[^\\\n]$/gm) ?? []),
  );
  expect(lines.filter(faultIn)).toEqual([]);
  expect(lines.length).toBeGreaterThan(20);
});

test("every link leads to a file, and to a heading in it; and the README lists every page", () => {
  const anchorsOf = (page) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [
      ...textOf(page)
        .replace(/```.*?```|`.*?`/gs, "")
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
  expect(PAGES.filter((page) => page.startsWith("docs/") && !textOf("README.md").includes(`(${page})`))).toEqual([]);
});

test("the example of Write a workflow runs as the page says", async () => {
  const page = "docs/write-a-workflow.md";
  const repo = scratchRepo({ "workflows/notes.yaml": blocksIn(page, "yaml")[0] });
  const script = blocksIn(page, "sh").find((text) => text.startsWith("baton validate"));
  const { code, stderr } = await start("bash", ["-c", script], { cwd: repo.dir, env: repo.env }).done;
  expect([code, stderr.includes("error"), repo.read("NOTES.md")]).toEqual([0, false, "Faster start-up\n"]);
});

test.each([
  ["a failed deploy is rolled back", "deploy", "test deploy rollback"],
  ["failed tests neither deploy nor roll back", "test", "test"],
])("in Deploy behind a gate, %s", async (_, failing, made) => {
  const repo = withNotes(scratchRepo({ "workflows/ship.yaml": blocksIn("docs/deploy-behind-a-gate.md", "yaml")[0] }));
  repo.write({ [join(repo.env.PATH, "make")]: `#!/bin/sh\necho $1 >> $OUT/trace\ntest $1 != ${failing}\n` });
  repo.env.DEPLOY_KEY = "a-dummy-key";
  await repo.baton("run", "ship");
  await repo.baton("approve", "last");
  expect(repo.trace().join(" ")).toBe(made);
});

test("the day on a laptop in Getting started runs as the page says", async () => {
  const page = "docs/getting-started.md";
  const agent = `[ $BATON_STEP = plan ] || echo "\${BATON_MODEL:-usual} $(grep -c 'no other option' <<< "$brief")" >> flag.txt
grep -o -m1 'Call it --dry-run' <<< "$brief" || echo Done`;
  const repo = withNotes(scratchRepo({ "workflows/change.yaml": blocksIn(page, "yaml")[0], ...scriptedAgent(agent) }));
  repo.write({ [join(repo.env.PATH, "npm")]: "#!/bin/sh\ntest $(wc -l < flag.txt) = 1\n" });
  const script = blocksIn(page, "sh").find((text) => text.startsWith("baton run change"));
  const noted = script.replace(/^(baton .*?)( +#.*)?$/gm, "$1; echo $? >> $OUT/trace");
  const { stdout } = await start("bash", ["-c", noted], { cwd: repo.dir, env: repo.env }).done;
  expect(repo.trace().join(" ")).toBe("3 3 0 0 0 3 0 0 0");
  expect(stdout).toMatch(/waits for approval\s+Call it --dry-run.*\+usual 0.*-usual 1\n\+opus 1/s);
  expect([repo.git("status", "--porcelain"), repo.read("flag.txt")]).toEqual(["?? flag.txt", "opus 1\n"]);
});

test.each([
  ["docs/language.md", "docs/testing.md", 2],
  ["workflows/skills/baton-workflows/SKILL.md", "workflows/skills/baton-workflows/SKILL.md", 1],
])("the first workflow of %s passes the cases in %s", async (workflowPage, casesPage, length) => {
  const cases = blocksIn(casesPage, "yaml").find((text) => text.startsWith("cases:"));
  const repo = scratchRepo({ "workflows/w.yaml": blocksIn(workflowPage, "yaml")[0], "workflows/w.test.yaml": cases });
  expect((await repo.baton("test", "--json")).json).toMatchObject({ passed: true, cases: { length } });
});
