// Other people's checkers judge the compiled files: those of test/workflow/compile/fixtures, every template and every built-in.
import { readdirSync } from "node:fs";
import { register } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fromTemplate } from "../../src/features/setup/new-workflow.ts";
import { TEMPLATES } from "../../src/features/setup/templates.ts";
import { withPackage } from "../support/packaged.ts";
import { Folder, ROOT, scratchRepo, start } from "../support/scratch.ts";
import { tool } from "../support/tools.ts";

// GitHub's parser imports JSON without saying so, which Node refuses.
register(`data:text/javascript,export const load = (url, context, next) =>
  next(url, url.endsWith(".json") && { importAttributes: { type: "json" } } || context);`);
const { convertWorkflowTemplate, NoOperationTraceWriter, parseWorkflow } = await import("@actions/workflow-parser");

async function everyCompiledFile() {
  const repo = withPackage(scratchRepo());
  const builtins = (await repo.baton("list", "--json")).json.flatMap(({ name }) => ["--builtin", name]);
  await repo.baton("init");
  for (const name of TEMPLATES.keys()) repo.write(Object.fromEntries(fromTemplate(`template-${name}`, name)));
  expect((await repo.baton("init", ...builtins, "--json")).json).toMatchObject({ ok: true });

  const fixtures = new Folder(join(ROOT, "test/workflow/compile/fixtures"), {});
  for (const path of readdirSync(fixtures.dir, { recursive: true }).filter((one) => /expected.+yml$/.test(one))) {
    repo.write({ [`.github/workflows/${path.replace(/[/\\]/g, "-")}`]: fixtures.read(path) });
  }
  const paths = readdirSync(repo.path(".github/workflows")).map((name) => `.github/workflows/${name}`);
  expect(paths.length).toBeGreaterThan(15);
  return { repo, paths, run: (name, ...args) => start(tool(name), args, { cwd: repo.dir, env: repo.env }).done };
}

test("every compiled file passes actionlint and GitHub's parser, and zizmor has no medium or high finding that is not explained in it", async () => {
  const { repo, paths, run } = await everyCompiledFile();
  const linted = await run("actionlint", ...paths);
  expect(linted.code, linted.stdout + linted.stderr).toBe(0);
  const audited = await run("zizmor", "--offline", "--strict-collection", "--min-severity=medium", ...paths);
  expect(audited.code, audited.stdout + audited.stderr).toBe(0);
  for (const name of paths) {
    const { context, value } = parseWorkflow({ name, content: repo.read(name) }, new NoOperationTraceWriter());
    await convertWorkflowTemplate(context, value);
    expect(context.errors.getErrors().map(({ message }) => message)).toEqual([]);
  }
});
