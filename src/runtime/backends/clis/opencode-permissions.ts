// opencode's permissions for one step: its toolsets and servers, less what the project denies.
import type { Json } from "../../../workflow/language/model.js";
import type { Call } from "../call.js";
import { projectFiles, readSettings, type Table, tableAt, textsIn } from "./settings.js";

const CONFIG_FILES = ["", ".opencode/"].flatMap((folder) => [`${folder}opencode.json`, `${folder}opencode.jsonc`]);
/** The tools that the permission `edit` stands for. */
const EDITS = /^(write|patch|multiedit|apply_patch)$/;

export function permissionsFor(call: Call, tools: string[]): Table {
  // Baton's agent stands in for the project's usual one, so that one's rules hold too.
  const layers = projectFiles(call, ...CONFIG_FILES)
    .map(readSettings)
    .flatMap((settings) => [settings, tableAt(settings, "agent", textsIn(settings.default_agent)[0] ?? "build")])
    .map(rulesIn);
  const lent = call.servers.flatMap(({ name, tools }) => [
    [`${name}_*`, "allow"],
    ...tools
      .map((tool) => `${name}_${tool.name}`.replace(/[^\w-]/g, "_"))
      .filter((tool) => permissionFor(tool, layers) === "deny")
      .map((tool) => [tool, "deny"]),
  ]);
  return Object.fromEntries([...tools.map((tool) => [tool, permissionFor(tool, layers)]), ...lent]);
}

/** `permission`, with the older `tools` worked into it. */
function rulesIn({ permission, tools }: Table): Table {
  const switched = (isOn: boolean) =>
    Object.entries(tableAt(tools))
      .filter(([, value]) => value === isOn)
      .map(([name]) => [EDITS.test(name) ? "edit" : name, isOn ? "allow" : "deny"]);
  const own = typeof permission === "string" ? { "*": permission } : tableAt(permission);
  return Object.fromEntries([...switched(true), ...Object.entries(own), ...switched(false)]);
}

/** The last pattern that matches decides. Nobody is there to ask, so only "deny" denies. */
function permissionFor(tool: string, layers: Table[]): Json {
  const patterns = new Map([["*", "allow"]]);
  for (const rule of layers.flatMap((rules) => rulesFor(tool, rules))) {
    for (const [pattern, action] of Object.entries(typeof rule === "string" ? { "*": rule } : tableAt(rule))) {
      // The catch-all stays first, so that one in a later file lifts no narrower denial.
      if (pattern !== "*") patterns.delete(pattern);
      else if (action === "deny") {
        for (const [other, said] of patterns) if (other !== "*" && said === "allow") patterns.delete(other);
      }
      patterns.set(pattern, action === "deny" ? "deny" : "allow");
    }
  }
  return patterns.size === 1 ? (patterns.get("*") ?? "deny") : Object.fromEntries(patterns);
}

/** From the widest name to the tool's own. */
function rulesFor(tool: string, rules: Table): (Json | undefined)[] {
  const matches = (name: string) => new RegExp(`^${name.replace(/[^\w*]/g, ".").replaceAll("*", ".*")}$`).test(tool);
  const wide = Object.keys(rules).filter((name) => name.includes("*") && matches(name));
  return [...wide.sort((a, b) => a.length - b.length), tool].map((name) => rules[name]);
}
