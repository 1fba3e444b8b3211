import { parseCondition } from "./condition.js";
import type { Document } from "./document.js";
import type { Command, Condition, Json, Template } from "./model.js";
import type { Names, Scope } from "./names.js";
import { bindCommand, type Span } from "./shell/bind.js";
import type { Range, Source } from "./source.js";
import { assembleTemplate, type Mention, scanTemplate } from "./template.js";
import { asText } from "./values.js";

type Name = string | number;

/** The file at a path from the workflow's folder. Where there is none, it reports that at `at`. */
export type FindFile = (path: string, at: Range) => Source | undefined;

export const NO_TEXT: Template = { source: "", parts: [] };

/** Reads the texts of one scope that may hold references. Each is named by its holder and key, to keep its place. */
export class Texts {
  constructor(
    private readonly document: Document,
    private readonly names: Names,
    private readonly scope: Scope,
    private readonly findFile?: FindFile,
  ) {}

  template(holder: object, name: Name): Template | undefined {
    const value: Json | undefined = Reflect.get(holder, name);
    if (value === undefined) return undefined;
    if (typeof value !== "string") {
      this.refuseInnerReferences(holder, name, value);
      return { source: asText(value), parts: value === null ? [] : [asText(value)] };
    }
    return assembleTemplate(value, this.spans(holder, name, scanTemplate(value)));
  }

  /** A text that is given either in place, or as the path of a file under the key `fileKey`. */
  templateOrFile(holder: object, name: string, fileKey: string): Template | undefined {
    const { document } = this;
    const path: string | undefined = Reflect.get(holder, fileKey);
    if (path === undefined || scanTemplate(path).length > 0) return this.template(holder, name);
    if (Reflect.has(holder, name)) {
      const message = `${name} and ${fileKey} set the same thing`;
      document.source.error(document.keyAt(holder, fileKey), "duplicate-key", message, "Keep one.");
    }
    const at = document.at(holder, fileKey);
    const file = this.findFile?.(path, at);
    if (!file || file.failed) return NO_TEXT;
    if (file.text.trim() === "")
      document.source.error(at, "invalid-value", `${file.file} is empty`, "Write the text in it.");
    const spans = scanTemplate(file.text).flatMap(({ name: word, start, end }) => {
      const reference = this.names.resolve(word, this.scope, () => ({ start, end, file }));
      return reference ? [{ start, end, reference }] : [];
    });
    return assembleTemplate(file.text, spans);
  }

  list(holder: Json[] = []): Template[] {
    return holder.flatMap((_, index) => this.template(holder, index) ?? []);
  }

  templates(holder: Record<string, Json> = {}): Record<string, Template> {
    return Object.fromEntries(Object.keys(holder).map((name) => [name, this.template(holder, name) ?? NO_TEXT]));
  }

  command(holder: object, name: string): Command | undefined {
    const source: string | undefined = Reflect.get(holder, name);
    if (source === undefined) return undefined;
    const { command, problems } = bindCommand(source, this.spans(holder, name, outsideComments(source)));
    this.document.report(holder, name, problems);
    return command;
  }

  condition(holder: object, name: string): Condition | undefined {
    const source: string | undefined = Reflect.get(holder, name);
    if (source === undefined) return undefined;
    const { expression, problems } = parseCondition(source, (word, start, end) =>
      this.resolve(holder, name, { name: word, start, end }),
    );
    this.document.report(holder, name, problems);
    return expression && { source, expression };
  }

  /** A list or mapping is passed on as data, so a reference inside it would never be filled. */
  refuseInnerReferences(holder: object, name: Name, value: Json): void {
    const [first] = scanTemplate(asText(value));
    if (!first) return;
    const message = `{{${first.name}}} would not be filled inside a list or mapping here`;
    const fix = "Make the value in an earlier step with a JSON output, and refer to that.";
    this.document.source.error(this.document.at(holder, name), "invalid-value", message, fix);
  }

  private spans(holder: object, name: Name, mentions: Mention[]): Span[] {
    return mentions.flatMap((mention) => {
      const reference = this.resolve(holder, name, mention);
      return reference ? [{ start: mention.start, end: mention.end, reference }] : [];
    });
  }

  private resolve(holder: object, name: Name, mention: Mention) {
    const at = () => this.document.inside(holder, name, mention.start, mention.end);
    return this.names.resolve(mention.name, this.scope, at, name);
  }
}

/** A line that is commented out reads nothing. A trial binding tells which references bash would see. */
function outsideComments(command: string): Mention[] {
  const mentions = scanTemplate(command);
  if (mentions.length === 0 || !command.includes("#")) return mentions;
  const trial = mentions.map((mention, index): Span => ({ ...mention, reference: { kind: "env", name: `${index}` } }));
  const seen = new Set(bindCommand(command, trial).command.values.map((value) => value.kind === "env" && value.name));
  return mentions.filter((_, index) => seen.has(`${index}`));
}
