// Gemini's policy for one step: its toolsets, and above them the project's own rules.
import { stringify } from "smol-toml";
import type { Call } from "../call.js";
import { projectFiles, readSettings, type Table, tableAt, textsIn } from "./settings.js";

/** Gemini's highest priority. Baton's rules sit just under it, above any that the person's settings add. */
const TOP = 999;

/** Settings may name a tool by its class, or as it once was called. */
const OTHER_NAMES: Record<string, string> = {
  ShellTool: "run_shell_command",
  ReadFileTool: "read_file",
  ReadManyFilesTool: "read_many_files",
  LSTool: "list_directory",
  GlobTool: "glob",
  GrepTool: "grep_search",
  search_file_content: "grep_search",
  WriteFileTool: "write_file",
  EditTool: "replace",
  WebFetchTool: "web_fetch",
  WebSearchTool: "google_web_search",
};

export function policyFor(call: Call, tools: string[]): string {
  const settings = projectFiles(call, ".gemini/settings.json").map(readSettings);
  const excluded = textsIn(...settings.flatMap((each) => [tableAt(each, "tools").exclude, each.excludeTools]));
  // `tools.core` denies whatever it leaves out.
  const core = settings.map((each) => tableAt(each, "tools").core ?? each.coreTools).findLast(Array.isArray);
  const granted = (core ? textsIn(core) : tools).map(toolIn).filter(({ toolName }) => tools.includes(toolName));
  const names = granted.map(({ toolName }) => toolName);
  const project = projectFiles(call, ".gemini/policies/*.toml")
    .flatMap((file) => [readSettings(file).rule ?? []].flat())
    .flatMap((rule) => keptOf(tableAt(rule), names));
  const priorityOf = (rule: Table) => Number(rule.priority ?? 0);
  const ranks = [...new Set(project.map(priorityOf))].sort((a, b) => b - a);
  const own = TOP - 1 - ranks.length;
  const rule = [
    { toolName: "*", decision: "deny", priority: own - 1 },
    ...granted.map((tool) => ({ ...tool, decision: "allow", priority: own, allowRedirection: true })),
    ...call.servers.map(({ name }) => ({ mcpName: name, toolName: "*", decision: "allow", priority: own })),
    ...project.map((each) => ({ ...each, priority: TOP - 1 - ranks.indexOf(priorityOf(each)) })),
    ...excluded.map((name) => ({ ...toolIn(name), decision: "deny", priority: TOP })),
  ];
  return stringify({ rule });
}

/** A rule that allows may be an exception to one that denies, and must not add a tool. */
function keptOf(rule: Table, tools: string[]): Table[] {
  if (rule.decision !== "allow") return rule.decision === "deny" ? [rule] : [];
  const names = textsIn(rule.toolName ?? "run_shell_command").filter((name) => tools.includes(name));
  if (names.length === 0) return [];
  return [Array.isArray(rule.toolName) ? { ...rule, toolName: names } : rule];
}

/** Settings name a tool, or the start of a command, as in `run_shell_command(git push)`. */
function toolIn(entry: string): { toolName: string; commandPrefix?: string } {
  const [, name = entry, commandPrefix] = /^(run_shell_command|ShellTool)\((.+)\)$/.exec(entry) ?? [];
  return { toolName: OTHER_NAMES[name] ?? name, ...(commandPrefix && { commandPrefix }) };
}
