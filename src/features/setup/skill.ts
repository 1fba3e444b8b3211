// The skill that teaches a coding agent to use Baton: installed in a repository, or exported with Baton inside it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { UserError } from "../../base/errors.js";
import { bundledFiles } from "../../generated/bundled.js";
import { VERSION } from "../../generated/version.js";
import { filesUnder } from "../../workflow/project/files.js";
import { packageRoot } from "../../workflow/project/package-root.js";

const SKILL = "skills/baton-workflows/SKILL.md";
/** Claude Code reads only the first, and Codex and Gemini only the second. */
const HOMES = [".claude", ".agents"];
export const HOST_SKILLS = HOMES.map((home) => `${home}/${SKILL}`);
const LAUNCHER = "scripts/baton.cjs";

export function hasHostSkill(root: string): boolean {
  return [...HOMES, ".github"].some((home) => existsSync(join(root, home, SKILL)));
}

/** The copies that a repository lacks. */
export function hostSkillFiles(root: string): Map<string, string> {
  const paths = HOST_SKILLS.filter((path) => !existsSync(join(root, path)));
  return new Map(paths.map((path) => [path, bundledFiles.get(SKILL) ?? ""]));
}

/** Skill registries keep only text files whose names have no leading dot, and drop the executable bit. */
export function exportedSkill(): Map<string, string> {
  const root = packageRoot();
  if (!existsSync(join(root, "dist/cli/index.js")))
    throw new UserError("this copy of Baton has no dist/ to export", "Run `npm run bundle` in its source.");
  const docs = filesUnder(root, "docs").filter((path) => path.endsWith(".md"));
  const copied = ["action.yml", "LICENSE", ...filesUnder(root, "dist"), ...docs];
  return new Map([
    ["SKILL.md", withLauncher(bundledFiles.get(SKILL) ?? "")],
    [LAUNCHER, 'require("./dist/cli/index.js");\n'],
    ...copied.map((path): [string, string] => [`scripts/${path}`, readFileSync(join(root, path), "utf8")]),
  ]);
}

function withLauncher(skill: string): string {
  const head = stringify({ version: VERSION, metadata: { openclaw: { requires: { bins: ["node", "git", "bash"] } } } });
  const preface = [
    `Baton is inside this skill, and needs no install. Wherever a command begins with \`baton\`, run`,
    `\`node SKILL_FOLDER/${LAUNCHER}\` in its place, from the git repository that you work in. SKILL_FOLDER is the`,
    "folder that holds this file. The manual is in `scripts/docs/`.",
  ].join("\n");
  return skill.replace(/\n---\n\n(#.*\n)/, (_, title: string) => `\n${head}---\n\n${title}\n${preface}\n`);
}

/** What an earlier export left in the folder and this one does not write. Any other folder with files is refused. */
export function staleInExport(folder: string, files: Map<string, string>): string[] {
  if (!existsSync(folder) || readdirSync(folder).length === 0) return [];
  if (!existsSync(join(folder, LAUNCHER)))
    throw new UserError(`${folder} holds other files`, "Name a new or empty folder, or an earlier export.");
  return ["scripts/dist", "scripts/docs"]
    .flatMap((part) => filesUnder(folder, part))
    .filter((path) => !files.has(path));
}
