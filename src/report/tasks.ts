// A task as instructions for someone else to read or carry out: `run --dry-run`, and a host agent.

import { indent, oneLine, printable, shellQuoted } from "../base/text/plain.js";
import { style } from "../base/text/style.js";
import type { CommandWork, Task } from "../engine/task.js";
import type { Previewed } from "../runtime/executor/preview.js";
import { composeBrief } from "../runtime/steps/brief.js";
import { githubDescriptorOf } from "../workflow/step-types/index.js";
import { skillAskedBy, type Team, toolsetsOf } from "../workflow/team/team.js";

export interface Instruction {
  /** What `report` takes: the id, with its round or item where it has one. */
  step: string;
  id: string;
  name?: string;
  type: string;
  /** For bash with `-eo pipefail`. */
  command?: string;
  /** The step's own words, and the whole brief that they are part of. */
  prompt?: string;
  brief?: string;
  agent?: string;
  skill?: string;
  model?: string;
  toolsets?: string[];
  /** The MCP servers that it may use. */
  mcp?: string[];
  env?: Record<string, string>;
  timeout?: number;
  /** Paths that must exist afterwards. */
  files?: string[];
  when?: string;
}

const PLAIN = /^[\p{L}\p{N} @%+=:,./_<>-]*$/u;

/** A script that needs nothing else. A plain value is written in its place; any other is assigned first. */
function filledIn({ script, values }: CommandWork): string {
  const assigned = new Set<number>();
  // Every variable stands in double quotes or a here-document, where only its neighbours could give it a meaning.
  const text = script.replace(
    /(\$\w*)?\$\{BATON_VALUE_(\d+)\}/g,
    (whole, before: string | undefined, digits: string) => {
      const value = values[Number(digits)];
      if (value === undefined) return whole;
      if (before === undefined && PLAIN.test(value) && !script.includes("<<")) return value;
      assigned.add(Number(digits));
      return whole;
    },
  );
  return [
    ...[...assigned].map((index) => `BATON_VALUE_${index}=${shellQuoted(values[index] ?? "")}`),
    text.trimEnd(),
  ].join("\n");
}

export function instructionOf(task: Task, team: Team): Instruction {
  const { key, step, name, work, env, timeout, output, artifacts } = task;
  const writesItself = work.kind !== "model" || work.type === "agent";
  const files = [...(output.path && writesItself ? [output.path] : []), ...artifacts];
  const common = {
    step: key,
    id: step,
    name,
    env: Object.keys(env).length > 0 ? env : undefined,
    timeout,
    files: files.length > 0 ? files : undefined,
  };
  switch (work.kind) {
    case "command":
      return { ...common, type: "terminal", command: filledIn(work) };
    case "model": {
      const { type, prompt, agent, model } = work;
      return {
        ...common,
        type,
        prompt,
        agent,
        model,
        skill: skillAskedBy(team, work),
        toolsets: toolsetsOf(team, work),
        mcp: work.mcp,
        brief: composeBrief({ ...task, work }, team),
      };
    }
    case "merge_reviews":
      return {
        ...common,
        type: work.kind,
        prompt: `Merges ${work.reviews.map(({ reviewer }) => reviewer).join(", ")}.`,
      };
    case "github":
      return { ...common, type: work.type, prompt: githubDescriptorOf(work).preview(work.values) };
  }
}

export function previewInstruction(previewed: Previewed, team: Team): Instruction {
  const { id, name, action, when, runIf } = previewed.step;
  const condition = [runIf !== "success" && `run_if: ${runIf}`, when?.source].filter(Boolean).join(", ") || undefined;
  const base =
    "task" in previewed
      ? instructionOf(previewed.task, team)
      : { step: previewed.path, id, name, prompt: previewed.question };
  return { ...base, type: action.type, when: condition };
}

export function instructionText({
  step,
  name,
  type,
  command,
  prompt,
  brief,
  agent,
  skill,
  model,
  toolsets,
  mcp,
  env,
  files,
  when,
}: Instruction): string {
  const about = [
    type,
    agent && `agent ${agent}`,
    skill && `skill ${skill}`,
    model && `model ${model}`,
    toolsets?.length && `tools: ${toolsets.join(" ")}`,
    mcp?.length && `MCP servers: ${mcp.join(" ")}`,
    when && `only if ${when}`,
  ];
  const variables = Object.entries(env ?? {}).map(([variable, value]) => `export ${variable}=${shellQuoted(value)}`);
  const body = [...variables, command ?? brief ?? prompt, files && `Must exist afterwards: ${files.join(", ")}`]
    .filter(Boolean)
    .join("\n");
  return `${style.bold(oneLine(`== ${step}${name ? `: ${name}` : ""} (${about.filter(Boolean).join(", ")})`))}\n${indent(printable(body))}`;
}
