// The files of a new workflow: from a template, or a copy of a built-in with its tests.
import { isScalar, parseDocument, stringify } from "yaml";
import { UserError } from "../../base/errors.js";
import { bundledFiles } from "../../generated/bundled.js";
import { BUILTIN, WORKFLOWS_FOLDER, withExtensions } from "../../workflow/language/paths.js";
import { didYouMean } from "../../workflow/language/suggest.js";
import type { Project } from "../../workflow/project/project.js";
import { TEMPLATES } from "./templates.js";

export function entryFor(name: string): string {
  return `${WORKFLOWS_FOLDER}/${name}.yaml`;
}

export function withName(name: string, body: string): string {
  return stringify({ name }) + body;
}

export function fromTemplate(name: string, template: string): Map<string, string> {
  const body = TEMPLATES.get(template);
  if (!body) throw new UserError(`there is no template "${template}"`, didYouMean(template, TEMPLATES.keys()));
  return new Map([[entryFor(name), withName(name, body(name))]]);
}

/** The parts that it uses are not copied: `uses` finds them among the built-ins. */
export function fromBuiltin(name: string, builtin: string): Map<string, string> {
  const original = requireBuiltin(builtin);
  const files = new Map([[entryFor(name), renamed(bundledFiles.get(`${original}.yaml`) ?? "", name)]]);
  const tests = bundledFiles.get(`${original}.test.yaml`);
  return tests === undefined ? files : files.set(entryFor(`${name}.test`), tests);
}

/** Gives the name without its `builtin:`. */
export function requireBuiltin(given: string): string {
  const name = given.replace(BUILTIN, "");
  const names = [...bundledFiles.keys()].flatMap((path) => /^([\w-]+)\.yaml$/.exec(path)?.[1] ?? []);
  if (!names.includes(name)) throw new UserError(`there is no built-in workflow "${name}"`, didYouMean(name, names));
  return name;
}

export function requireFreeName(project: Project, name: string): void {
  if (!/^[a-z0-9][a-z0-9-]{0,63}$/.test(name)) {
    throw new UserError(`"${name}" cannot name a workflow`, "Use lower-case letters, digits and hyphens, at most 64.");
  }
  const paths = [...withExtensions(`${WORKFLOWS_FOLDER}/${name}`), entryFor(`${name}.test`)];
  const taken = paths.find((path) => project.read(path) !== undefined);
  if (taken) throw new UserError(`${taken} exists already`, "Choose another name.");
}

/** Only the name's own characters change, so the comments and layout stay. */
function renamed(text: string, name: string): string {
  const node = parseDocument(text).get("name", true);
  const [start = 0, end = 0] = (isScalar(node) && node.range) || [];
  return text.slice(0, start) + stringify(name).trimEnd() + text.slice(end);
}
