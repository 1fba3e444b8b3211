// Files that decide what runs later, or who reviews it. A person sees a change to one before it is pushed.
import { passesFilter } from "../triggers/filter.js";

/** Each at any depth, and with all that is under it. */
const NAMES = `.github .gitea .forgejo CODEOWNERS baton.yaml baton.yml baton.lock .mcp.json
  .gitattributes .gitmodules .lfsconfig .githooks .husky .lefthook lefthook.yml .lefthook.yml .pre-commit-config.yaml
  .agents .claude .codex .copilot .cursor .gemini .opencode opencode.json opencode.jsonc
  AGENTS.md CLAUDE.md CLAUDE.local.md GEMINI.md`;
const PROTECTED = new Set(NAMES.toLowerCase().split(/\s+/));
const WORKFLOW = /^workflows(\/.*\.(ya?ml|md))?$/i;

/** `also` has more files and folders to protect. An entry of `allowed` is a pattern, or a folder. */
export function protectedAmong(paths: string[], allowed: string[], also: string[]): string[] {
  const patterns = allowed.map((entry) => entry.replace(/^\.?\/|\/$/g, "")).flatMap((entry) => [entry, `${entry}/**`]);
  // A list of exclusions alone would allow everything else.
  const isAllowed = (path: string) => patterns.some((one) => !one.startsWith("!")) && passesFilter(patterns, path);
  const isProtected = (path: string) =>
    WORKFLOW.test(path) ||
    path
      .toLowerCase()
      .split("/")
      .some((name) => PROTECTED.has(name)) ||
    also.some((place) => path === place || path.startsWith(`${place}/`));
  return paths.filter((path) => isProtected(path) && !isAllowed(path));
}
