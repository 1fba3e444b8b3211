import { checkKeys, fallbackAction, leafAction, NO_ACTION } from "./actions.js";
import type { Document } from "./document.js";
import { readSandboxKeys } from "./keys/sandbox.js";
import { type RawStep, stepKeys } from "./keys/step.js";
import type { RawWorkflow } from "./keys/workflow.js";
import type { Action, ForEach, OutputSpec, Permissions, Step, Workflow } from "./model.js";
import type { Names } from "./names.js";
import { findStep, type Outline, type StepNode } from "./outline.js";
import { policyOf } from "./policy.js";
import { given } from "./resources.js";
import { opened, reviewersFeeding } from "./reviewers.js";
import { quoted } from "./source.js";
import { checkArguments } from "./sub-workflows.js";
import { scanTemplate } from "./template.js";
import { type FindFile, NO_TEXT, Texts } from "./texts.js";
import { readLogins } from "./triggers.js";

const MAX_ITERATIONS = 10;

/** Gives the workflow that a step `uses`, or nothing after a mistake has been reported. */
export type LoadUsed = (node: StepNode, uses: string) => Workflow | undefined;

export class StepBuilder {
  constructor(
    private readonly document: Document<RawWorkflow>,
    private readonly outline: Outline,
    private readonly names: Names,
    private readonly loadUsed: LoadUsed,
    private readonly findFile: FindFile,
  ) {}

  step(node: StepNode): Step {
    const { document } = this;
    const { raw } = node;
    const texts = new Texts(document, this.names, node, this.findFile);
    if (node.type) checkKeys(document, raw, node.type, stepKeys);
    this.checkCompanions(raw);
    const action = this.action(node, texts);
    return given<Step>({
      id: node.id,
      name: raw.name,
      action,
      dependsOn: node.dependsOn.map(({ id }) => id),
      after: Array.from(node.after.keys(), ({ id }) => id),
      when: texts.condition(raw, "when"),
      runIf: raw.run_if ?? "success",
      ...policyOf(document, node, action),
      fallbacks: (raw.fallbacks ?? []).map((fallback) =>
        fallbackAction(document, texts, fallback, action, () => this.reviewers(node, fallback)),
      ),
      standIn: node.standIn && this.step(node.standIn),
      degrade: degradeOf(raw, texts),
      output: this.output(node, texts),
      artifacts: texts.list(raw.artifacts),
      forEach: this.forEach(node),
      env: texts.templates(raw.env),
      secrets: [...new Set(raw.secrets)],
      once: raw.once ?? false,
      passIfOutputContains: raw.pass_if_output_contains?.trim(),
      onOutputMissing: raw.on_output_missing ?? "fail",
      exclusive: raw.parallel === false,
      notify: raw.notify ?? [],
      sandbox: readSandboxKeys(raw),
      placement: given({
        job: raw.job,
        runsOn: raw.runs_on,
        permissions: raw.permissions && ({ ...raw.permissions } as Permissions),
        environment: node.type === "approve" ? undefined : raw.environment,
        spread: raw.spread,
      }),
    });
  }

  /** Keys that mean nothing without another. */
  private checkCompanions(raw: RawStep): void {
    const pairs = [
      ["max_parallel", "for_each"],
      ["spread", "for_each"],
      ["on_output_missing", "pass_if_output_contains"],
    ] as const;
    for (const [name, needed] of pairs) {
      if (raw[name] !== undefined) this.document.require(raw, needed, name, `Add "${needed}:", or remove ${name}.`);
    }
  }

  private action(node: StepNode, texts: Texts): Action {
    const { raw, type } = node;
    switch (type) {
      case undefined:
        for (const child of node.children) this.step(child);
        return NO_ACTION;
      case "parallel":
        return { type, steps: this.children(node) };
      case "loop":
        return given({
          type,
          steps: this.children(node),
          until: raw.until?.trim(),
          maxIterations: raw.max_iterations ?? MAX_ITERATIONS,
          onMaxIterations: raw.on_max_iterations ?? "escalate",
          stallAfter: raw.stall_after,
        });
      case "workflow":
        return this.subWorkflow(node, texts);
      case "approve":
        return given({
          type,
          prompt: texts.template(raw, "prompt"),
          revise: this.revised(node),
          environment: raw.environment,
          ...approversFrom(raw.approvers),
        });
      case "user_input":
        this.warnOfEndlessWait(node);
        return given({ type, prompt: texts.template(raw, "prompt"), options: raw.options ?? [] });
      case "merge_reviews":
        return { type, reviewers: this.reviewers(node) };
      default:
        return leafAction(this.document, texts, raw, type, () => this.reviewers(node));
    }
  }

  private children(node: StepNode): Step[] {
    requireSteps(this.document, node.raw, node.children, `a ${node.type} step`);
    return node.children.map((child) => this.step(child));
  }

  private subWorkflow(node: StepNode, texts: Texts): Action {
    const { raw } = node;
    this.document.require(raw, "uses", "a step of type workflow", 'Add "uses:" and the workflow\'s name or path.');
    const passed = texts.templates(raw.with);
    const workflow = raw.uses === undefined ? undefined : this.loadUsed(node, raw.uses);
    if (!workflow || raw.uses === undefined) return { type: "parallel", steps: [] };
    checkArguments(this.document, raw, passed, workflow);
    return { type: "workflow", uses: raw.uses, with: passed, workflow, ...(raw.session && { session: raw.session }) };
  }

  private warnOfEndlessWait({ raw, id }: StepNode): void {
    if (raw.timeout !== undefined || this.document.refused(raw, "timeout")) return;
    const message = `${quoted(id)} waits for ever if nobody answers`;
    this.document.source.warn(
      this.document.at(raw, "type"),
      "no-timeout",
      message,
      'Add "timeout: 1d", or another time.',
    );
  }

  private revised(node: StepNode): string[] | undefined {
    const { document, outline } = this;
    const { revise } = node.raw;
    const mayCallModel = ({ type, children }: StepNode): boolean =>
      type === undefined || ["llm", "agent", "workflow"].includes(type) || children.some(mayCallModel);
    return revise?.flatMap((id, index) => {
      const at = document.at(revise, index);
      const target = findStep(document, outline, id, at);
      if (!target) return [];
      if (mayCallModel(target)) this.names.reads.push({ reader: node, target, at: () => at, verb: "revises" });
      else {
        const fix = "Name an llm or agent step. The commands after it run again by themselves.";
        document.source.error(at, "nothing-to-revise", `${quoted(id)} calls no model, so it cannot take feedback`, fix);
      }
      return id;
    });
  }

  private reviewers(node: StepNode, { from }: { from?: string[] } = node.raw): string[] {
    const { document, outline } = this;
    const named = from?.flatMap((id, index) => {
      const at = document.at(from, index);
      const target = findStep(document, outline, id, at);
      if (target) this.names.reads.push({ reader: node, target, at: () => at });
      return target ?? [];
    });
    const reviewers = named ? opened(named) : reviewersFeeding(node);
    if (reviewers.length === 0 && !from?.length && !node.inDoubt && !document.refused(node.raw, "from")) {
      const fix = 'Name them in depends_on or from, and give each "output: {schema: review}".';
      document.source.error(
        document.at(node.raw, "type"),
        "no-reviewers",
        `${quoted(node.id)} has no reviews to take`,
        fix,
      );
    }
    const inFileOrder = reviewers.toSorted((a, b) => document.at(a.raw).start - document.at(b.raw).start);
    return [...new Set(inFileOrder.map(({ id }) => id))];
  }

  private output({ raw, type: stepType }: StepNode, texts: Texts): OutputSpec {
    const { document } = this;
    const { output = {} } = raw;
    const type = output.type ?? (output.schema ? "json" : output.path === undefined ? "text" : "file");
    const refuse = (name: string, message: string, fix: string) =>
      document.source.error(document.keyAt(output, name), "misplaced-key", message, fix);
    if (type === "file") document.require(output, "path", "a file output", 'Add "path:" and the file\'s path.');
    if (type !== "file" && output.path !== undefined)
      refuse("path", `a ${type} output has no path`, 'Use "type: file".');
    if (type !== "json" && output.schema) refuse("schema", `a ${type} output has no schema`, 'Use "type: json".');
    if (type !== "text" && stepType === "approve")
      refuse("type", "an approval's output is text", "Keep only variable.");
    const schema = typeof output.schema === "object" ? { ...output.schema } : output.schema;
    return given({ type, variable: output.variable, path: texts.template(output, "path"), schema });
  }

  private forEach(node: StepNode): ForEach | undefined {
    const { for_each: list, max_parallel: maxParallel } = node.raw;
    if (list === undefined) return undefined;
    const texts = new Texts(this.document, this.names, { listOf: node });
    if (typeof list !== "string") {
      const items = list.map((value, index) => {
        if (typeof value === "string") return { template: texts.template(list, index) ?? NO_TEXT };
        texts.refuseInnerReferences(list, index, value);
        return { value };
      });
      return given({ items, maxParallel });
    }
    const [first] = scanTemplate(list);
    if (!first || list.slice(first.start, first.end) !== list.trim()) {
      const fix = 'Write [a, b], or one reference in quotes: "{{files.output}}".';
      this.document.source.error(this.document.at(node.raw, "for_each"), "wrong-type", "for_each needs a list", fix);
    }
    const items = texts.template(node.raw, "for_each")?.parts.find((part) => typeof part !== "string");
    return given({ items: items ?? [], maxParallel });
  }
}

export function requireSteps(document: Document, holder: object, steps: StepNode[], owner: string): void {
  const fix = 'Put a list under "steps:", with an id for each step.';
  if (holder !== document.value) document.require(holder, "steps", owner, fix);
  if (steps.length > 0 || document.node(holder, "steps") === undefined || document.source.failed) return;
  document.source.error(document.at(holder, "steps"), "invalid-value", `${owner} has no steps to run`, fix);
}

/** `writers` names no person, as in a trigger's `allow`. */
function approversFrom(names: string[] = []): { approvers?: string[]; byComment?: boolean } {
  if (names.length === 0) return {};
  return names.join() === "writers" ? { byComment: true } : { approvers: readLogins(names) };
}

function degradeOf(raw: RawStep, texts: Texts): Step["degrade"] {
  if (raw.degrade?.toLowerCase() === "cache") return { kind: "cache" };
  const value = texts.template(raw, "degrade");
  return value && { kind: "value", value };
}
