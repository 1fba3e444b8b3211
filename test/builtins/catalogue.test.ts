import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bundledFiles } from "../../src/generated/bundled.ts";
import { loadWorkflow } from "../../src/workflow/language/load.ts";
import { findPersona, findSkill } from "../../src/workflow/team/definitions.ts";
import { ROOT, scratchRepo } from "../support/scratch.ts";

const NAMES = readdirSync(join(ROOT, "workflows")).flatMap((file) => /^([\w-]+)\.yaml$/.exec(file)?.[1] ?? []);
const TEAM = {
  implement: "/实现",
  test: "/测试",
  fix: "/修复",
  "visual-review": "/视觉审查",
  "product-review": "/产品审查",
  "functional-review": "/功能审查",
  "architecture-review": "/架构审查",
  "privacy-review": "/隐私审查",
  "security-review": "/安全审查",
  "full-review": "/全审查",
};

// A budget below the estimate, an unknown persona and an unknown skill are all warnings.
test("no built-in has a warning", async () => {
  const { json } = await scratchRepo().baton("validate", ...NAMES, "--json");
  expect([json.files.length, json.diagnostics]).toEqual([NAMES.length, []]);
});

test.each(NAMES)("%s passes its own cases, and has at least two", async (name) => {
  const { json } = await scratchRepo().baton("test", name, "--json");
  expect(json.cases.filter(({ passed }) => !passed)).toEqual([]);
  expect(json.cases.length).toBeGreaterThan(1);
});

test.each(Object.entries(TEAM))("%s answers to its name and to %s", (name, chinese) => {
  const { workflow } = loadWorkflow(`builtin:${name}.yaml`, (path) => bundledFiles.get(path.replace("builtin:", "")));
  expect(workflow.triggers).toMatchObject([{ type: "command", commands: [`/${name}`, chinese] }]);
});

test.each([
  ["main", "coordinator", "workflow-retro"],
  ["xiaomi", "product", "product-master"],
  ["kele", "designer", "visual-design-master"],
  ["yuni", "architect", "architecture-master"],
  ["tangyuan", "engineer", "fullstack-master"],
  ["niunai", "qa", "qa-master"],
  ["niangao", "evidence", "evidence-capture"],
  ["毛球", "security", "security-master"],
])("%s is another name of the %s, whose skill is %s", (alias, name, skill) => {
  const noFile = () => undefined;
  expect(findPersona(alias, { read: noFile })).toEqual({ ...findPersona(name, { read: noFile }), skill });
  expect(findSkill(skill, noFile)).toBeDefined();
});

test("a copy uses the project's own part", async () => {
  const repo = scratchRepo();
  expect((await repo.baton("new", "watch", "--from", "auto-monitor")).code).toBe(0);
  repo.write({ "workflows/parts/probe.yaml": "name: probe\ndescription: Mine\nsteps: [{id: ask, command: 'true'}]\n" });
  expect((await repo.baton("validate", "watch")).stdout).toContain('probe has no input "urls"');
});
