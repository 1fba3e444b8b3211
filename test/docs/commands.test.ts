import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.js";
import { Folder } from "../support/scratch.js";
import { everyCommand, examplesOf, faultIn } from "./support.js";

const COMMON = ["--json", "--yes"];
const cell = (text) => text.replaceAll("|", "\\|").replace(/<(?=\w)(?![^`]*`(?:[^`]*`[^`]*`)*[^`]*$)/g, "\\<");

function section({ command, words }) {
  const args = command.usage().replace("[options]", "").trim();
  const flags = command.options
    .filter(({ long, hidden }) => !hidden && !COMMON.includes(long))
    .map(({ flags, description }) => `| \`${flags}\` | ${cell(description)} |`);
  const summary = command.description().replace(/^./, (first) => first.toUpperCase());
  return [
    `### \`baton ${[...words, args].join(" ").trim()}\``,
    `${cell(summary)}.`,
    flags.length > 0 && ["| Flag | |", "|---|---|", ...flags].join("\n"),
    ["```sh", ...examplesOf(command), "```"].join("\n"),
  ];
}

test("docs/commands.md is what the commands say of themselves", async () => {
  const blocks = [
    "# Commands",
    "<!-- Generated from src/cli/commands by: npx vitest run test/docs -u -->",
    "Every command takes `--json`, which prints one JSON document, and `--yes`, which goes ahead without asking.\n" +
      "`<workflow>` is a path, a name in `workflows/` or a built-in's name. `<run>` is an id, a unique part of one, or `last`.\n" +
      "[Runs](runs.md) lists the exit codes. `NO_COLOR` turns colours off.",
    "On a terminal, reports fit the window: lists cut their last column and drop others, and a pipe gets them all. Enter\n" +
      'at a waiting run\'s question means "decide later", and neither it nor `--yes` passes an approval.',
  ];
  let heading = "";
  for (const entry of everyCommand()) {
    if (entry.group !== heading) blocks.push(`## ${entry.group.replace(/:$/, "")}`);
    heading = entry.group;
    blocks.push(...section(entry));
  }
  await expect(`${blocks.filter(Boolean).join("\n\n")}\n`).toMatchFileSnapshot("../../docs/commands.md");
});

test("every command has examples, and each is a command line that it takes", () => {
  for (const { command, words } of everyCommand()) {
    expect(examplesOf(command), words.join(" ")).not.toEqual([]);
    for (const example of examplesOf(command)) expect(faultIn(example), example).toBeUndefined();
  }
  expect(faultIn("baton run x --job 2")).toContain("unknown option");
});

test("a mistyped command gets a suggestion, and wrong usage exits with 2", async () => {
  const { code, stderr } = await new Folder().baton("aprove", "last");
  expect([code, stderr]).toEqual([2, expect.stringContaining("Did you mean approve?")]);
  expect(createProgram().helpInformation()).toContain("reset-iteration");
});
