import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

/** The path of a program that test/tools needs, from BATON_TOOLS or PATH. A missing one fails the test. */
export function tool(name) {
  const folders = [process.env.BATON_TOOLS, process.env.PATH].flatMap((list) => list?.split(delimiter) ?? []);
  const found = folders.map((folder) => resolve(join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${name} is missing: put it on PATH, or in the folder that BATON_TOOLS names`);
  return found;
}
