// Changes in power as sentences, for the terminal and for Markdown alike.
import type { FieldChange, PowerChange } from "../workflow/plan/diff.js";
import type { Grant } from "../workflow/step-types/descriptor.js";
import { type Quote, some } from "./plan-words.js";

const GRANT_NOUNS: Record<Exclude<Grant["kind"], "unconfined">, string> = {
  host: "host",
  mount: "mount",
  path: "protected path",
  secret: "secret",
  environment: "environment",
  permission: "permission",
  toolset: "toolset",
  mcp: "MCP server",
  memory: "memory",
  variable: "read of the variable",
  runner: "runner",
  post: "post of the kind",
  notify: "notice to",
};
const CONTEXT_LINES = 2;

/** `quote` wraps every piece of the workflow's own text. */
export function powerSentence(change: PowerChange, quote: Quote): string {
  const { kind, gained, before, after } = change;
  const name = quote(change.name);
  const steps = some(change.steps, quote);
  const movement = `${quote(before ?? "")} to ${quote(after ?? "")}`;
  switch (kind) {
    case "gate-removed":
      return `Gate removed: ${name}${steps && `, which guarded ${steps}`}`;
    case "gate-bypassed":
      return `Gate bypassed: ${steps} can run without the approval ${name}`;
    case "gate-condition":
      if (after === undefined) return `Gate ${name} is now always asked`;
      return `Gate ${name} is now asked only when ${quote(after)}${before ? `, and was when ${quote(before)}` : ""}`;
    case "gate-environment":
      return `Gate ${name} moves from the environment ${movement}`;
    case "gate-added":
      return `New gate: ${name}`;
    case "anyone":
      return gained ? `Anyone can start it, without write access: ${name}` : `No longer open to anyone: ${name}`;
    case "unconfined":
      return gained ? `Outside the sandbox: ${steps} (${name})` : `No longer outside the sandbox: ${steps} (${name})`;
    case "private":
      return gained ? "No longer private: its runs can go to a public repository" : "Now private";
    case "trigger":
      return gained ? `New trigger: ${name}` : `Trigger removed: ${name}`;
    case "privileged-edit":
      return `Step ${steps}, which holds ${name}, has another ${quote(after ?? "")}`;
    case "commands":
      return `Runs shell commands: ${steps}`;
    case "budget":
      return `Budget ${gained ? "raised" : "lowered"}: ${name} from ${before} to ${after}`;
    default:
      if (!gained) return `No more ${GRANT_NOUNS[kind]} ${name} for ${steps}`;
      return `New ${GRANT_NOUNS[kind]} ${name} for ${steps}${change.shared ? " (already in use here)" : ""}`;
  }
}

/** Whether old and new fit side by side. */
export function isShort({ before = "", after = "" }: FieldChange): boolean {
  return before.length + after.length <= 100 && !(before + after).includes("\n");
}

/** Old and new lines behind `-` and `+`. Of the lines that both start or end with, a few are kept. */
export function changedLines({ before, after }: FieldChange): string[] {
  const [old, current] = [before?.split("\n") ?? [], after?.split("\n") ?? []];
  const most = Math.min(old.length, current.length);
  let head = 0;
  let tail = 0;
  while (head < most && old[head] === current[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === current.at(-1 - tail)) tail++;
  const signed = (sign: string, lines: string[]) => lines.map((line) => `${sign} ${line}`);
  return [
    ...signed(" ", old.slice(Math.max(0, head - CONTEXT_LINES), head)),
    ...signed("-", old.slice(head, old.length - tail)),
    ...signed("+", current.slice(head, current.length - tail)),
    ...signed(" ", old.slice(old.length - tail, old.length - tail + CONTEXT_LINES)),
  ];
}
