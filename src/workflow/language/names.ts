// What each name in a template, command or condition points at.

import { ACTING_ROLES, hasRole } from "../step-types/index.js";
import type { Read } from "./dependencies.js";
import type { Document } from "./document.js";
import type { FieldRead } from "./fields.js";
import { GITHUB_VALUES, isGitHubValue } from "./github-values.js";
import type { GitHubValue, Input, Reference } from "./model.js";
import { enclosing, lineOf, loopAround, type Outline, type StepNode } from "./outline.js";
import { quoted, type Range } from "./source.js";
import { didYouMean, suggest } from "./suggest.js";

/** Where a text stands: in a step, in the `for_each` of one, or in a key of the workflow itself. */
export type Scope = StepNode | { listOf: StepNode } | "outputs" | "prepare" | "branch_pattern";

const STEP_FIELDS = ["output", "status", "exit_code", "stderr"] as const;
const PR_FIELDS = ["number", "base", "head"] as const;
const RUN_FIELDS = [
  "repo",
  "branch",
  "base_branch",
  "run_id",
  "iteration",
  "steps_count",
  "run_log",
  "diff",
  "run_dir",
  "memory",
  "at_terminal",
] as const;
const ROOTS = ["input", "inputs", "env", "event", "pr", "item", "previous", "last_run"];
/** In version 1 of the language, any other undeclared word was an input. */
const FIRST_WORDS = ["item", "event", "repo", "branch", "run_id", "iteration", "steps_count", "run_log"];

function among<T extends string>(words: readonly T[], word: string | undefined): T | undefined {
  return words.find((known) => known === word);
}

interface Use {
  name: string;
  scope: Scope;
  step: StepNode | undefined;
  /** Finding a place inside a string takes work, so it is done only for a mistake. */
  at: () => Range;
}

export class Names {
  /** To be checked once every step is known. */
  readonly reads: Read[] = [];
  readonly fieldReads: FieldRead[] = [];
  private readonly variables = new Map<string, StepNode>();

  constructor(
    private readonly document: Document,
    private readonly outline: Outline,
    /** Undeclared names are added. */
    readonly inputs: Map<string, Input>,
    private readonly declared: { outputNames: string[]; hasMemory: boolean },
  ) {
    for (const node of outline.all) this.addVariable(node);
  }

  /** Gives nothing after reporting why. `key` is the one whose text holds the name. */
  resolve(name: string, scope: Scope, at: () => Range, key?: string | number): Reference | undefined {
    const step = typeof scope === "string" ? undefined : "listOf" in scope ? scope.listOf : scope;
    const use = { name, scope, step, at };
    const [head = "", ...rest] = name.split(".");
    const [second, ...path] = rest;

    const named = this.outline.byId.get(head);
    const field = among(STEP_FIELDS, second);
    if (named && field) return this.stepResult(use, named, field, path);
    if ((head === "input" || head === "inputs") && second) return this.input(use, second, path);
    if (this.inputs.has(head)) return this.input(use, head, rest);
    const producer = this.variables.get(head);
    if (producer) return this.stepResult(use, producer, "output", rest);
    if (this.document.source.storedIn === 1 && name === head && !among(FIRST_WORDS, name)) {
      return this.input(use, name, []);
    }

    if (isGitHubValue(name)) return this.githubValue(use, name, key);
    if (head === "item") return this.item(use, rest);
    if (head === "previous" && second) return this.previous(use, second, path);
    if (head === "last_run" && second) return this.lastRun(use, rest);
    if (head === "event") return { kind: "event", path: rest };
    if (head === "env" && second && path.length === 0) return { kind: "env", name: second };
    const prField = head === "pr" && path.length === 0 && among(PR_FIELDS, second);
    if (prField) return { kind: "pr", field: prField };
    const runField = among(RUN_FIELDS, name);
    if (runField) return this.runField(use, runField);
    if (rest.length === 0) return this.input(use, name, []);
    return this.refuse(use, "unknown-name", `nothing is named ${quoted(name)}`, this.fixFor(head, rest));
  }

  private addVariable(node: StepNode): void {
    const { output } = node.raw;
    if (output?.variable === undefined) return;
    const earlier = this.variables.get(output.variable);
    if (!earlier) this.variables.set(output.variable, node);
    if (!earlier && !this.inputs.has(output.variable)) return;
    const owner = earlier ? `the output of ${quoted(earlier.id)}` : "an input";
    const message = `${quoted(output.variable)} already names ${owner}`;
    this.document.source.error(this.document.at(output, "variable"), "duplicate-variable", message, "Rename one.");
  }

  private stepResult(use: Use, target: StepNode, field: (typeof STEP_FIELDS)[number], path: string[]) {
    if (field !== "output" && path.length > 0) {
      return this.refuse(use, "unknown-name", `a step's ${field} has no fields`, `Write {{${target.id}.${field}}}.`);
    }
    if (use.step) this.reads.push({ reader: use.step, target, at: use.at });
    else if (use.scope !== "outputs") {
      const message = `${use.scope} is filled before any step runs, so it cannot read ${quoted(target.id)}`;
      return this.refuse(use, "not-upstream", message, "Use an input.");
    }
    return this.noted(use, target, { kind: "step", step: target.id, field, path });
  }

  private previous(use: Use, id: string, [word, ...path]: string[]): Reference | undefined {
    const target = this.outline.byId.get(id);
    const field = among(STEP_FIELDS, word);
    if (!target)
      return this.refuse(
        use,
        "unknown-step",
        `no step has the id ${quoted(id)}`,
        didYouMean(id, this.outline.byId.keys()),
      );
    if (!field || (field !== "output" && path.length > 0))
      return this.refuse(
        use,
        "unknown-name",
        `nothing is named ${quoted(use.name)}`,
        `Write {{previous.${id}.output}}.`,
      );
    const loops = use.step ? enclosing(use.step).filter(({ type }) => type === "loop" || type === undefined) : [];
    if (!enclosing(target).some((around) => loops.includes(around))) {
      const message = `there is no last round of ${quoted(id)} here`;
      return this.refuse(
        use,
        "out-of-scope",
        message,
        `Use it in a step of the same loop, or write {{${id}.${field}}}.`,
      );
    }
    return this.noted(use, target, { kind: "step", step: id, field, path, previous: true });
  }

  private lastRun(use: Use, [part, name, ...path]: string[]): Reference | undefined {
    const declared = this.declared.outputNames;
    if (part === "outputs" && name !== undefined && declared.includes(name)) return { kind: "last_run", name, path };
    const fix =
      declared.length === 0
        ? "It reads what the workflow declares under outputs, and this one declares nothing."
        : didYouMean(
            use.name,
            declared.map((known) => `last_run.outputs.${known}`),
          );
    return this.refuse(use, "unknown-name", `nothing is named ${quoted(use.name)}`, fix);
  }

  private noted({ at }: Use, owner: StepNode, reference: FieldRead["reference"]): Reference {
    if (reference.path.length > 0) this.fieldReads.push({ reference, owner: owner.id, at });
    return reference;
  }

  private input(use: Use, name: string, path: string[]): Reference {
    const { source } = this.document;
    if (!this.inputs.has(name) && source.takesWarnings) {
      const near = this.outline.byId.has(name)
        ? `${name}.output`
        : suggest(name, [...this.inputs.keys(), ...this.variables.keys(), ...RUN_FIELDS]);
      const fix = near
        ? `Did you mean {{${near}}}? If not, declare it under inputs.`
        : "Declare it under inputs. To keep the braces as text, write \\{{.";
      source.warn(use.at(), "undeclared-input", `${quoted(name)} is not declared, so it becomes a required input`, fix);
    }
    if (!this.inputs.has(name)) this.inputs.set(name, { name, type: "string", required: true });
    return { kind: "input", name, path };
  }

  private item(use: Use, path: string[]): Reference | undefined {
    const { step, scope } = use;
    // A stand-in runs for each item that fails.
    const around = step ? lineOf(step).filter((node) => node !== step || scope === step) : [];
    const owner = around.findLast(({ raw }) => raw.for_each !== undefined || this.document.refused(raw, "for_each"));
    if (owner) return this.noted(use, owner, { kind: "item", path });
    return this.refuse(use, "out-of-scope", "there is no item here", "Use {{item}} in or under a step with for_each.");
  }

  private runField(use: Use, field: (typeof RUN_FIELDS)[number]): Reference | undefined {
    if (field === "iteration" && !(use.step && loopAround(use.step))) {
      return this.refuse(use, "out-of-scope", "there is no iteration here", "Use {{iteration}} in a loop's steps.");
    }
    if (field === "branch" && use.scope === "branch_pattern") {
      return this.refuse(use, "out-of-scope", "branch_pattern cannot read the branch that it names", "Use an input.");
    }
    if (field === "memory" && !this.declared.hasMemory) {
      const fix = "Add `memory: true` to the workflow. If you mean an input, declare it under inputs.";
      return this.refuse(use, "out-of-scope", "this workflow has no memory", fix);
    }
    return { kind: "run", field };
  }

  private githubValue(use: Use, name: GitHubValue, key: string | number | undefined): Reference | undefined {
    const type = use.step && use.scope === use.step ? use.step.type : "workflow";
    const acts = type === undefined || hasRole({ type }, ...ACTING_ROLES);
    if (acts && key !== "when" && key !== "degrade") return { kind: "github", name };
    const message = `{{${name}}} is fetched when a step acts, so it cannot be read here`;
    return this.refuse(
      use,
      "out-of-scope",
      message,
      `Read the output of a step with "command: printf %s {{${name}}}".`,
    );
  }

  private fixFor(head: string, rest: string[]): string {
    const [second = "", ...path] = rest;
    const siblings = [...PR_FIELDS.map((field) => `pr.${field}`), ...Object.keys(GITHUB_VALUES)].filter((known) =>
      known.startsWith(`${head}.`),
    );
    if (siblings.length > 0 && !this.outline.byId.has(head)) return didYouMean(`${head}.${second}`, siblings);
    if (this.outline.byId.has(head)) {
      const field = suggest(second, STEP_FIELDS);
      if (field) return `Did you mean {{${[head, field, ...path].join(".")}}}?`;
      return `A step has ${STEP_FIELDS.join(", ")}. For a JSON field, write {{${head}.output.${rest.join(".")}}}.`;
    }
    if (head === "steps") return `Write {{${rest.join(".").replace(".outputs", ".output")}}}, without "steps".`;
    if (head === "secrets") return `List ${second} under the step's secrets, and read it as $${second}.`;
    const near = suggest(head, [
      ...this.outline.byId.keys(),
      ...this.inputs.keys(),
      ...this.variables.keys(),
      ...ROOTS,
    ]);
    if (near) return `Did you mean {{${[near, ...rest].join(".")}}}?`;
    return `Start with a step's id, an input, env, event or pr. To keep the braces as text, write \\{{.`;
  }

  private refuse(use: Use, code: string, message: string, fix: string): undefined {
    this.document.source.error(use.at(), code, message, fix);
    return undefined;
  }
}
