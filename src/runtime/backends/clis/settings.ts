// Reads an agent CLI's own settings files. Baton keeps the project's from the CLI, so it must pass their deny rules on.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import stripJsonComments from "strip-json-comments";
import { UserError } from "../../../base/errors.js";
import { isInside } from "../../../base/paths.js";
import type { Json } from "../../../workflow/language/model.js";
import { isRecord } from "../../../workflow/language/values.js";
import { readText } from "../../../workflow/project/files.js";
import type { Call } from "../call.js";

export type Table = { [key: string]: Json };

/**
 * The files at these paths, in the workspace and then in the checkout, which has the ignored ones and which no step
 * in a worktree can change. `folder/*.toml` stands for each such file.
 */
export function projectFiles({ context }: Call, ...paths: string[]): string[] {
  // What is read here goes into the sandbox, so a link that a step has left must not bring a person's file along.
  const leadsOut = (file: string) =>
    context.sandboxed && isInside(file, context.cwd) && !isInside(realpathSync(file), realpathSync(context.cwd));
  return [...new Set([context.cwd, context.checkout ?? context.cwd])]
    .flatMap((root) => paths.flatMap((path) => matching(root, path)))
    .filter((file) => kindAt(file)?.isFile() && !leadsOut(file));
}

function matching(root: string, path: string): string[] {
  const [start = "", suffix] = path.split("*");
  const place = join(root, start);
  if (suffix === undefined) return [place];
  const names = kindAt(place)?.isDirectory() ? readdirSync(place).sort() : [];
  return names.filter((name) => name.endsWith(suffix)).map((name) => join(place, name));
}

function kindAt(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** TOML, or JSON with comments. Nothing in it, if there is no such file. */
export function readSettings(file: string): Table {
  const text = kindAt(file)?.isFile() ? readText(file) : "";
  const format = file.endsWith(".toml") ? "TOML" : "JSON";
  try {
    if (format === "TOML") return parseToml(text) as Table;
    return tableAt(JSON.parse(stripJsonComments(text, { trailingCommas: true }).trim() || "{}") as Json);
  } catch {
    // The parser's own message quotes the file, which may hold a token.
    throw new UserError(`${file} is not valid ${format}, so its rules cannot be kept`, "Mend the file.");
  }
}

export function tableAt(value: Json | undefined, ...keys: string[]): Table {
  const found = keys.reduce<Json | undefined>((outer, key) => (isRecord(outer) ? outer[key] : undefined), value);
  return isRecord(found) ? found : {};
}

export function textsIn(...values: (Json | undefined)[]): string[] {
  return [...new Set(values.flat().filter((value) => typeof value === "string"))];
}
