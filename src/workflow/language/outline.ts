// The steps of one file as a tree: who is inside whom, and who stands in for whom.
import type { StepType } from "../step-types/index.js";
import type { Document } from "./document.js";
import type { RawAction, RawStep } from "./keys/step.js";
import type { RawWorkflow } from "./keys/workflow.js";
import { checkNesting, MAX_NESTING } from "./limits.js";
import { quoted, type Range } from "./source.js";
import { didYouMean } from "./suggest.js";

export interface StepNode {
  id: string;
  raw: RawStep;
  /** Absent when the file's type was refused. */
  type: StepType | undefined;
  /** The step that it is inside, or stands in for. */
  parent?: StepNode;
  children: StepNode[];
  standIn?: StepNode;
  dependsOn: StepNode[];
  /** The siblings that must end first, each with the place that says so. */
  after: Map<StepNode, Range>;
  /** Its dependencies have a mistake, so nothing more is said about what is upstream of it. */
  inDoubt: boolean;
}

export interface Outline {
  top: StepNode[];
  /** In the order of the file. */
  all: StepNode[];
  byId: Map<string, StepNode>;
}

export function outlineOf(document: Document<RawWorkflow>): Outline {
  const outline: Outline = { top: [], all: [], byId: new Map() };
  const add = (raw: RawStep, parent?: StepNode): StepNode => {
    const node = nodeFor(document, raw, parent);
    checkNesting(document.source, lineOf(node).length, document.at(raw));
    const earlier = outline.byId.get(node.id);
    if (earlier) {
      const line = document.source.lineAt(document.at(earlier.raw, "id").start).number;
      const message = `the id ${quoted(node.id)} is already used on line ${line}`;
      document.source.error(document.at(raw, "id"), "duplicate-id", message, "Give each step its own id.");
    } else if (node.id !== "") outline.byId.set(node.id, node);
    outline.all.push(node);
    node.children = (raw.steps ?? []).map((child) => add(child, node));
    return node;
  };
  const top = (document.value.steps ?? []).map((raw) => add(raw));

  for (const rule of document.value.error_handling?.fallback ?? []) nestStandIn(document, outline, rule);
  outline.top = top.filter((node) => !isStandIn(node));
  for (const node of outline.all) {
    node.children = node.children.filter((child) => !isStandIn(child));
    checkNesting(document.source, lineOf(node).length, document.at(node.raw));
  }
  return outline;
}

export function typeOf(raw: RawAction & { uses?: string }): StepType {
  if (raw.type) return raw.type;
  if (raw.command !== undefined) return "terminal";
  if (raw.uses !== undefined) return "workflow";
  return raw.agent !== undefined || raw.skill !== undefined ? "agent" : "llm";
}

/** Whether a mistake in the keys that tell a step's type makes any guess at it unsafe. */
export function typeIsInDoubt(document: Document, raw: RawAction): boolean {
  const telling = ["type", "command", "agent", "skill", "uses"];
  return raw.type === undefined && telling.some((name) => document.refused(raw, name));
}

function nodeFor(document: Document, raw: RawStep, parent: StepNode | undefined): StepNode {
  // A refused id still names its step, so that what depends on it is not blamed too.
  const typed = document.node(raw, "id");
  const id = typed?.kind === "scalar" ? typed.text : "";
  const untypedGroup = raw.type === undefined && raw.steps !== undefined;
  if (untypedGroup) document.require(raw, "type", "a step with steps inside", 'Add "type: parallel" or "type: loop".');
  const type = untypedGroup || typeIsInDoubt(document, raw) ? undefined : typeOf(raw);
  return { id, raw, type, parent, children: [], dependsOn: [], after: new Map(), inDoubt: false };
}

/** The step and those that hold it, outermost first. */
export function lineOf(node: StepNode): StepNode[] {
  const line: StepNode[] = [];
  for (let at: StepNode | undefined = node; at && line.length <= MAX_NESTING; at = at.parent) line.push(at);
  return line.reverse();
}

export function isStandIn(node: StepNode): boolean {
  return node.parent?.standIn === node;
}

/** The steps that this one runs as a part of, innermost first. A stand-in is no part of the step it replaces. */
export function enclosing(node: StepNode): StepNode[] {
  return lineOf(node)
    .flatMap((inner) => (inner.parent && !isStandIn(inner) ? [inner.parent] : []))
    .reverse();
}

/** A step whose type is in doubt may be one, and is given the benefit. */
export function loopAround(node: StepNode): StepNode | undefined {
  return enclosing(node).find(({ type }) => type === "loop" || type === undefined);
}

export function findStep(document: Document, outline: Outline, id: string, at: Range): StepNode | undefined {
  const node = outline.byId.get(id);
  if (!node) {
    const fix = didYouMean(id, outline.byId.keys());
    document.source.error(at, "unknown-step", `no step has the id ${quoted(id)}`, fix);
  }
  return node;
}

function nestStandIn(document: Document, outline: Outline, rule: { step_id?: string; when?: string }): void {
  if (rule.step_id === undefined || rule.when === undefined) return;
  const at = document.at(rule, "step_id");
  const standIn = findStep(document, outline, rule.step_id, at);
  const failing = findStep(document, outline, rule.when.trim().split(/\s/)[0] ?? "", document.at(rule, "when"));
  if (!standIn || !failing) return;
  const refuse = (message: string, fix: string) => document.source.error(at, "bad-stand-in", message, fix);
  if (isStandIn(standIn)) {
    refuse(`${quoted(standIn.id)} already stands in for ${standIn.parent?.id}`, "Give each step its own stand-in.");
  } else if (failing.standIn) {
    refuse(`${quoted(failing.id)} already has a stand-in`, `Let this one stand in for ${failing.standIn.id}.`);
  } else if (lineOf(failing).includes(standIn)) {
    refuse(`${quoted(standIn.id)} would stand in for itself`, "Name another step.");
  } else {
    failing.standIn = standIn;
    standIn.parent = failing;
  }
}
