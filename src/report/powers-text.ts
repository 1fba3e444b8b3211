import { indent, oneLine, revealed } from "../base/text/plain.js";
import { table } from "../base/text/table.js";
import { MEASURES } from "../workflow/plan/budget.js";
import { describeAllow, GRANT_KINDS, type Powers } from "../workflow/plan/powers.js";
import type { Grant } from "../workflow/step-types/descriptor.js";
import { some } from "./plan-words.js";

const GRANT_LABELS: Record<Grant["kind"], string> = {
  unconfined: "Outside the sandbox",
  host: "Reaches",
  mount: "Reads folders",
  path: "Pushes protected paths",
  secret: "Secrets",
  environment: "Environments",
  permission: "Permissions",
  toolset: "Agents' tools",
  mcp: "MCP servers",
  memory: "Keeps memory as",
  variable: "Reads variables",
  runner: "Runs on",
  post: "Posts",
  notify: "Notifies",
};

/** All that a workflow can do, for a person who is about to install it. No command is cut short. */
export function powersText({ triggers, commands, models, grants, gates, budget }: Powers): string {
  const callers = models.map(({ step }) => step);
  const approvals = gates.map(({ step, when }) => (when ? `${step} (only when ${when})` : step));
  const limits = MEASURES.flatMap(({ field, label, show }) => (budget[field] ? `${label} ${show(budget[field])}` : []));
  const held = GRANT_KINDS.flatMap((kind) =>
    grants
      .filter((grant) => grant.kind === kind)
      .map(({ name, steps }, index) => [
        index === 0 ? GRANT_LABELS[kind] : "",
        `${oneLine(name)} (${some(steps, oneLine)})`,
      ]),
  );
  const rows = [
    [
      "Starts on",
      oneLine(
        triggers
          .map((t) => t.description + (t.allow === "anyone" ? " (by ANYONE)" : describeAllow(t.allow)))
          .join(", "),
      ),
    ],
    ["Calls a model", some(callers, oneLine) || "never"],
    ...held,
    ["Approvals", some(approvals, oneLine) || "none"],
    ["Budget", limits.join(", ") || "as in baton.yaml"],
    ["Commands", commands.length > 0 ? "" : "none"],
  ];
  const listed = commands.map(({ step, command }) =>
    indent(`${oneLine(step)}:\n${indent(revealed(command).trimEnd())}`),
  );
  return [table(rows, 0), ...listed].join("\n");
}
