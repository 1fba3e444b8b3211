// A workflow as a Mermaid flowchart. Nodes are numbered and labels are encoded, so no id can be read as syntax.

import { count } from "../base/text/amounts.js";
import { fence } from "../base/text/markdown.js";
import { oneLine } from "../base/text/plain.js";
import type { Step, Workflow } from "../workflow/language/model.js";
import { stepsInside } from "../workflow/language/tree.js";
import { layersOf } from "../workflow/plan/layers.js";

/** Each has a sign and its name in the label, so colour is never the only difference. */
const STATUSES = {
  pending: { sign: "○", style: "fill:#f6f8fa,stroke:#8c959f,color:#1f2328" },
  running: { sign: "▶", style: "fill:#ddf4ff,stroke:#0969da,color:#1f2328,stroke-width:2px" },
  paused: { sign: "⏸", style: "fill:#fff8c5,stroke:#9a6700,color:#1f2328,stroke-width:3px" },
  success: { sign: "✓", style: "fill:#dafbe1,stroke:#1a7f37,color:#1f2328" },
  failed: { sign: "✗", style: "fill:#ffebe9,stroke:#cf222e,color:#1f2328,stroke-width:3px" },
  skipped: { sign: "↷", style: "fill:#eaeef2,stroke:#8c959f,color:#1f2328,stroke-dasharray:4 3" },
};

type Status = keyof typeof STATUSES;
/** Gives a step's status by its path. */
export type StatusOf = (path: string) => Status | undefined;

/** Mermaid stops at 500 edges and 50,000 characters. These leave a comment room for more, and keep it readable. */
const MOST = { edges: 400, nodes: 150, characters: 20_000, layers: 40, label: 48 };
/** A box for several steps takes the first of these that any of them has. */
const URGENCY: Status[] = ["failed", "paused", "running", "pending", "success", "skipped"];

function label(lines: (string | false | undefined)[]): string {
  const encoded = lines.flatMap((line) => {
    if (!line) return [];
    const characters = [...oneLine(line).slice(0, MOST.label * 2)];
    const short =
      characters.length > MOST.label ? `${characters.slice(0, MOST.label - 1).join("")}…` : characters.join("");
    return short.replace(/[^\P{ASCII}a-zA-Z\d ,.-]/gu, (character) => `#${character.charCodeAt(0)};`);
  });
  return `"${encoded.join("<br/>")}"`;
}

class Chart {
  private readonly lines = ["flowchart TD"];
  private readonly classes = new Map<Status, string[]>();
  private nodes = 0;
  private edges = 0;

  constructor(private readonly statusOf: StatusOf | undefined) {}

  get fits(): boolean {
    return this.nodes <= MOST.nodes && this.edges <= MOST.edges && this.text.length <= MOST.characters;
  }

  get text(): string {
    const styles = [...this.classes].flatMap(([status, ids]) => [
      `classDef ${status} ${STATUSES[status].style}`,
      `class ${ids.join(",")} ${status}`,
    ]);
    return this.lines.concat(styles).join("\n  ");
  }

  /** `depth` is how many levels of containers to open. */
  steps(steps: Step[], prefix: string, depth: number): this {
    const ids = new Map(steps.map((step) => [step.id, this.step(step, prefix + step.id, depth)]));
    for (const { id, after, when, runIf } of steps) {
      const arrow = (when ? "-.->" : "-->") + (runIf === "success" ? "" : `|${label([runIf])}|`);
      for (const earlier of after) this.edge(ids.get(earlier), arrow, ids.get(id));
    }
    return this;
  }

  /** One box for each layer; the last box takes all the layers that are left. */
  layers(steps: Step[]): this {
    const layers = layersOf(steps);
    const boxes = layers.length > MOST.layers ? [...layers.splice(0, MOST.layers - 1), layers.flat()] : layers;
    let previous: string | undefined;
    for (const members of boxes) {
      const statuses = new Set(members.map(({ id }) => this.statusOf?.(id)));
      const status = URGENCY.find((candidate) => statuses.has(candidate));
      const id = this.node(status);
      const more = members.length > 1 && `and ${count(members.length - 1, "more step")}`;
      this.lines.push(`${id}[${label([members[0]?.id, more, statusLine(status)])}]`);
      if (previous) this.edge(previous, "-->", id);
      previous = id;
    }
    return this;
  }

  private step(step: Step, path: string, depth: number): string {
    const status = this.statusOf?.(path);
    const id = this.node(status);
    // Past the limit only the count matters.
    if (this.nodes > MOST.nodes) return id;
    const inside = stepsInside(step.action);
    if (inside.length > 0 && depth > 0) {
      const title = `${step.id} · ${kindOf(step)}${status ? ` · ${statusLine(status)}` : ""}`;
      this.lines.push(`subgraph ${id}[${label([title])}]`);
      this.steps(inside, `${path}/`, depth - 1).lines.push("end");
    } else {
      const text = label([step.id, kindOf(step), step.when && `when ${step.when.source}`, statusLine(status)]);
      this.lines.push(id + shaped(step, text));
    }
    return id;
  }

  private node(status: Status | undefined): string {
    const id = `n${this.nodes++}`;
    if (status && !this.classes.get(status)?.push(id)) this.classes.set(status, [id]);
    return id;
  }

  private edge(from: string | undefined, arrow: string, to: string | undefined): void {
    if (++this.edges <= MOST.edges) this.lines.push(`${from} ${arrow} ${to}`);
  }
}

function statusLine(status: Status | undefined): string | undefined {
  return status && `${STATUSES[status].sign} ${status}`;
}

function kindOf({ action, forEach }: Step): string {
  const kind = action.type === "loop" ? `loop ≤${action.maxIterations}` : action.type;
  return forEach ? `${kind}, for each` : kind;
}

function shaped({ action }: Step, text: string): string {
  if (action.type === "approve" || action.type === "user_input") return `{{${text}}}`;
  if (action.type === "llm" || action.type === "agent") return `(${text})`;
  return stepsInside(action).length > 0 ? `[[${text}]]` : `[${text}]`;
}

/** A graph too large for GitHub has its containers closed and, if that is not enough, one box for each layer. */
export function mermaid({ steps }: Workflow, statusOf?: StatusOf): string {
  for (const depth of [Number.POSITIVE_INFINITY, 1, 0]) {
    const chart = new Chart(statusOf).steps(steps, "", depth);
    if (chart.fits) return chart.text;
  }
  return new Chart(statusOf).layers(steps).text;
}

export function mermaidBlock(workflow: Workflow, statusOf?: StatusOf): string {
  return fence(mermaid(workflow, statusOf), "mermaid");
}
