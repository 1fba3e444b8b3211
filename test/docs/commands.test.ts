import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.js";
import { Folder } from "../support/scratch.js";
import { everyCommand, examplesOf, faultIn } from "./support.js";

const COMMON = ["--json", "--yes"];
const cell = (text) => text.replaceAll("|", "\\|").replace(/<(?=\w)(?![^`]*`(?:[^`]*`[^`]*`)*[^`]*$)/g, "\\<");

const rowsOf = ({ command }) =>
  command.options
    .filter(({ long, hidden }) => !hidden && !COMMON.includes(long))
    .map(({ flags, long, description }) => ({ long, row: `| \`${flags}\` | ${cell(description)} |` }));
const table = (rows) => ["| Flag | Meaning |", "|---|---|", ...rows].join("\n");

/** The rows that four or more commands have word for word. The page gives each once. */
function sharedRows() {
  const rows = everyCommand().flatMap(rowsOf);
  return [...new Set(rows.map(({ row }) => row))].filter((text) => rows.filter(({ row }) => row === text).length >= 4);
}

function section(entry, shared) {
  const { command, words } = entry;
  const args = command.usage().replace("[options]", "").trim();
  const own = rowsOf(entry).flatMap(({ row }) => (shared.includes(row) ? [] : row));
  const others = rowsOf(entry).flatMap(({ long, row }) => (shared.includes(row) ? `\`${long}\`` : []));
  const summary = command.description().replace(/^./, (first) => first.toUpperCase());
  return [
    `### \`baton ${[...words, args].join(" ").trim()}\``,
    `${cell(summary)}.`,
    own.length > 0 && table(own),
    others.length > 0 && `[Shared flags](#shared-flags): ${others.join(", ")}.`,
    ["```sh", examplesOf(command)[0], "```"].join("\n"),
  ];
}

test("docs/commands.md is what the commands say of themselves", async () => {
  const shared = sharedRows();
  const blocks = [
    "# Commands",
    "<!-- Generated from src/cli/commands by: npx vitest run test/docs -u -->",
    "`baton COMMAND --help` has more examples. `<workflow>` is a path, a name in `workflows/` or a built-in's name. `<run>` is\n" +
      "an id, a unique part of one, or `last`. [Runs](runs.md#exit-codes) lists the exit codes.",
    "On a terminal, lists are cut to fit the window; pipe them to get every column. `NO_COLOR` turns colours off.",
    "## Shared flags",
    "Every command takes `--json`, which prints one JSON document, and `--yes`, which skips confirmations but never passes\n" +
      "an approval. Several commands take these:",
    table(shared),
  ];
  let heading = "";
  for (const entry of everyCommand()) {
    if (entry.group !== heading) blocks.push(`## ${entry.group.replace(/:$/, "")}`);
    heading = entry.group;
    blocks.push(...section(entry, shared));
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
