// Gemini's policy for one step: its toolsets, and above them the project's own rules.
import { stringify } from "smol-toml";
import type { Call } from "../call.js";
import { projectFiles, readSettings, type Table, tableAt, textsIn } from "./settings.js";

/** Gemini's highest priority. Baton's rules sit just under it, above any that the person's settings add. */
const TOP = 999;

export function policyFor(call: Call, tools: string[]): string {
  const project = projectFiles(call, ".gemini/policies/*.toml")
    .flatMap((file) => [readSettings(file).rule ?? []].flat().map((rule) => tableAt(rule)))
    // A rule that allows may be an exception to one that denies, and must not add a tool.
    .filter(({ decision, toolName = "run_shell_command" }) => {
      return decision === "deny" || (decision === "allow" && textsIn(toolName).every((name) => tools.includes(name)));
    });
  const priorityOf = (rule: Table) => Number(rule.priority ?? 0);
  const ranks = [...new Set(project.map(priorityOf))].sort((a, b) => b - a);
  const own = TOP - 1 - ranks.length;
  const rule = [
    { toolName: "*", decision: "deny", priority: own - 1 },
    ...tools.map((toolName) => ({ toolName, decision: "allow", priority: own, allowRedirection: true })),
    ...call.servers.map(({ name }) => ({ mcpName: name, toolName: "*", decision: "allow", priority: own })),
    ...project.map((each) => ({ ...each, priority: TOP - 1 - ranks.indexOf(priorityOf(each)) })),
    ...excluded(call).map((each) => ({ ...each, decision: "deny", priority: TOP })),
  ];
  return stringify({ rule });
}

/** `tools.exclude` names a tool, or the start of a command, as in `run_shell_command(git push)`. */
function excluded(call: Call): Table[] {
  const settings = projectFiles(call, ".gemini/settings.json").map(readSettings);
  const names = textsIn(...settings.flatMap((each) => [tableAt(each, "tools").exclude, each.excludeTools]));
  return names.map((name): Table => {
    const [, shell, commandPrefix] = /^(run_shell_command|ShellTool)(?:\((.+)\))?$/.exec(name) ?? [];
    return { toolName: shell ? "run_shell_command" : name, ...(commandPrefix && { commandPrefix }) };
  });
}
