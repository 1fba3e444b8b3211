import { expect, test } from "vitest";
import { parse } from "yaml";
import { Folder, ROOT } from "../support/scratch.ts";

const HEADING = "## Inputs\n";

test("docs/action.md lists the inputs and outputs of action.yml; `vitest -u` brings it up to date", async () => {
  const root = new Folder(ROOT, {});
  const { inputs, outputs } = parse(root.read("action.yml"));
  const [introduction] = root.read("docs/action.md").split(HEADING);
  const tables = [
    "\n| Input | Default | Meaning |\n|---|---|---|",
    ...Object.entries(inputs).map(
      ([name, input]) => `| \`${name}\` | ${input.default ? `\`${input.default}\`` : ""} | ${input.description} |`,
    ),
    "\n## Outputs\n\n| Output | Meaning |\n|---|---|",
    ...Object.entries(outputs).map(([name, { description }]) => `| \`${name}\` | ${description} |`),
  ];
  await expect(`${introduction}${HEADING}${tables.join("\n")}\n`).toMatchFileSnapshot(root.path("docs/action.md"));
});
