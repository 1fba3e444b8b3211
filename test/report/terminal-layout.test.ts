import { expect, test } from "vitest";
import { briefTable, listing, table } from "../../src/base/text/table.js";
import { wrap } from "../../src/base/text/wrap.js";

test.each([
  ["words", "one two three four", "one two\nthree four"],
  ["Chinese, with punctuation kept from the start of a line", "每天收集新闻，整理", "每天收集新\n闻，整理"],
  ["a command in backticks", "Try `baton run notes`.", "Try\n`baton run notes`."],
  ["a command after a colon", "Go on: baton resume last", "Go on:\nbaton resume last"],
  ["an indented line", "  one two three four", "  one two three four"],
])("wrapping %s", (_, text, wrapped) => {
  expect(wrap(text, 10)).toBe(wrapped);
  expect(wrap(text, 0)).toBe(text);
});

test("colours take no room in a table, and Chinese characters take two columns", () => {
  const rows = [
    ["\x1b[32m收集\x1b[39m", "", "a"],
    ["draft", "", "b"],
  ];
  expect(table(rows, 0)).toBe("\x1b[32m收集\x1b[39m   a\ndraft  b");
});

test("a table wraps its last column, or puts it below; a brief one cuts it", () => {
  const rows = [["sign-off", "waits for a person to say yes or no"]];
  expect(table(rows, 32)).toBe("sign-off  waits for a person to\n          say yes or no");
  expect(table(rows, 22)).toBe("sign-off\n  waits for a person\n  to say yes or no");
  expect(briefTable(rows, 22)).toBe("sign-off  waits for a…");
});

test("a listing gives up its spare columns in order, and none in a pipe", () => {
  const at = (columns) => listing(["Name", "From", "Date", "About"], [["x", "a", "b", "c"]], ["Date", "From"], columns);
  expect([0, 20, 12].map((columns) => at(columns).split("\n")[0])).toEqual([
    "Name  From  Date  About",
    "Name  From  About",
    "Name  About",
  ]);
});
