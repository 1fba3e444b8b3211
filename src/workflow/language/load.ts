import { UserError } from "../../base/errors.js";
import { validateWorkflow } from "../../generated/validators.js";
import { type Diagnostic, hasErrors, type Place } from "./diagnostic.js";
import { type Document, readDocument } from "./document.js";
import { type RawWorkflow, workflowFile } from "./keys/workflow.js";
import { checkNesting, MAX_STEPS, tooManySteps } from "./limits.js";
import type { Workflow } from "./model.js";
import { lineOf, type Outline, outlineOf, type StepNode } from "./outline.js";
import { candidatesFor, pathBeside, type ReadFile } from "./paths.js";
import { quoted, type Range, Source, START } from "./source.js";
import type { LoadUsed } from "./steps.js";
import { buildWorkflow } from "./workflow.js";

export type { ReadFile };

export interface Loaded {
  entry: string;
  /** Absent if there is an error. */
  workflow?: Workflow;
  diagnostics: Diagnostic[];
  /** Every file that was read. Loading again from these alone gives the same Workflow. */
  files: Record<string, string>;
  /**
   * The place of a step, by its path of ids, or of one of its keys, which may be dotted. With the path "", that of a
   * key of the workflow itself. Where there is no such key, the nearest place that exists.
   */
  locate(stepPath: string, key?: string): Place;
}

interface LoadedFile {
  document: Document<RawWorkflow>;
  outline: Outline;
  workflow: Workflow;
  used: Map<StepNode, LoadedFile>;
  /** Its steps and their deepest nesting, sub-workflows included. */
  size: number;
  height: number;
}

/**
 * Reads a workflow and those that it uses. Every mistake is a diagnostic; nothing is thrown. With `storedIn`, the text
 * is a run's own, and only what cannot be built is a mistake.
 */
export function loadWorkflow(entry: string, read: ReadFile, storedIn?: number): Loaded {
  const loader = new Loader(read, storedIn);
  const found = loader.find([entry]);
  const top = loader.load(entry, 0);
  const source = loader.sources.get(entry) ?? new Source(entry, "");
  if (!found) source.error(START, "unreadable-file", `there is no file ${entry}`, "Check the path.");

  const diagnostics = [...new Set([source, ...loader.sources.values()])].flatMap((file) => file.sorted());
  return {
    entry,
    workflow: hasErrors(diagnostics) ? undefined : top?.workflow,
    diagnostics,
    files: Object.fromEntries(loader.texts),
    locate: (stepPath, key) => (top ? locate(top, stepPath, key) : source.place(START)),
  };
}

class Loader {
  readonly sources = new Map<string, Source>();
  readonly texts = new Map<string, string>();
  private readonly loaded = new Map<string, LoadedFile | undefined>();
  private readonly open: string[] = [];

  constructor(
    private readonly read: ReadFile,
    private readonly storedIn?: number,
  ) {}

  /** The first of these files that exists. */
  find(paths: string[]): string | undefined {
    return paths.find((path) => {
      if (this.sources.has(path)) return true;
      try {
        const text = this.read(path);
        if (text === undefined) return false;
        this.texts.set(path, text);
        this.sources.set(path, new Source(path, text, this.storedIn));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.sources.set(path, Source.unreadable(path, error));
      }
      return true;
    });
  }

  /** `depth` is the nesting of the step that uses it. A file used twice is read once. */
  load(path: string, depth: number): LoadedFile | undefined {
    const source = this.sources.get(path);
    if (!source || source.failed || this.loaded.has(path)) return this.loaded.get(path);
    this.open.push(path);
    const file = source.attempt(() => this.build(source, depth));
    this.open.pop();
    this.loaded.set(path, source.failed ? undefined : file);
    return this.loaded.get(path);
  }

  private build(source: Source, depth: number): LoadedFile | undefined {
    const document = readDocument(source, workflowFile, validateWorkflow);
    if (!document) return undefined;
    const outline = outlineOf(document);
    const used = new Map<StepNode, LoadedFile>();
    let size = outline.all.length;
    let height = outline.all.reduce((most, node) => Math.max(most, lineOf(node).length), 0);

    const loadUsed: LoadUsed = (node, uses) => {
      const at = document.at(node.raw, "uses");
      const nesting = lineOf(node).length;
      checkNesting(source, depth + nesting + 1, at);
      const path = this.pathOfUsed(source, uses, at);
      const inner = path === undefined ? undefined : this.load(path, depth + nesting);
      if (!inner) return undefined;
      used.set(node, inner);
      size += inner.size;
      height = Math.max(height, nesting + inner.height);
      if (size > MAX_STEPS) tooManySteps(source, at);
      checkNesting(source, height, at);
      return inner.workflow;
    };
    const workflow = buildWorkflow(document, outline, loadUsed, (path, at) => this.fileBeside(source, path, at));
    const isWhole = outline.all.every((node) => node.type !== "workflow" || used.has(node));
    return isWhole ? { document, outline, workflow, used, size, height } : undefined;
  }

  private fileBeside(source: Source, given: string, at: Range): Source | undefined {
    const path = pathBeside(given, source.file);
    if (path !== undefined && this.find([path])) return this.sources.get(path);
    const fix = path ? "The path starts at the workflow's own folder." : "Use a relative path inside the repository.";
    source.error(at, "unreadable-file", `there is no file ${path ?? quoted(given)}`, fix);
    return undefined;
  }

  private pathOfUsed(source: Source, uses: string, at: Range): string | undefined {
    const candidates = candidatesFor(uses, source.file);
    const path = this.find(candidates);
    if (path === undefined) {
      const tried = candidates.filter((candidate) => !candidate.endsWith(".yml") || uses.endsWith(".yml"));
      const fix = tried.length > 0 ? `Looked for ${tried.join(", ")}.` : "Use a relative path inside the repository.";
      source.error(at, "unknown-workflow", `there is no workflow ${quoted(uses)}`, fix);
    } else if (this.open.includes(path)) {
      const cycle = [...this.open.slice(this.open.indexOf(path)), path].join(" -> ");
      source.error(at, "workflow-cycle", `these workflows use each other: ${cycle}`, "Remove one of these steps.");
    } else return path;
    return undefined;
  }
}

function locate(top: LoadedFile, stepPath: string, key: string | undefined): Place {
  let file = top;
  let node: StepNode | undefined;
  for (const id of stepPath.split("/")) {
    const inner = (node && file.used.get(node)) ?? file;
    // A stand-in for a sub-workflow's step is in the outer file.
    const found = node?.standIn?.id === id ? node.standIn : inner.outline.byId.get(id);
    if (!found) break;
    if (found !== node?.standIn) file = inner;
    node = found;
  }
  const { document } = file;
  let holder: object = node?.raw ?? document.value;
  let at = document.at(holder, node ? "id" : "name");
  for (const name of key?.split(".") ?? []) {
    const value = document.node(holder, Array.isArray(holder) ? Number(name) : name);
    if (!value) break;
    at = value.kind === "scalar" || Array.isArray(holder) ? value : document.keyAt(holder, name);
    holder = Object(Reflect.get(holder, name));
  }
  return document.source.place(at);
}
