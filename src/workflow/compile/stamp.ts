// A compiled file's text, and how to tell whether one on disk still fits its source.
import { createHash } from "node:crypto";
import { Document, isMap, isScalar, parseDocument, visit } from "yaml";
import { UserError } from "../../base/errors.js";
import { oneLine } from "../../base/text/plain.js";
import { explainFindings } from "./findings.js";
import { type Block, PINNED } from "./job-parts.js";

export interface Compiled {
  path: string;
  /** The file that it was compiled from. */
  source: string;
  /** What a body of that format was made from. Another version of Baton may make another body of the same facts. */
  facts(format: number): unknown;
  body: Block;
}

const FORMAT = 2;
const STAMP = /^# Compiled from (.+) by `baton compile`.*\n# baton format (\d+), seal (\w+)$/m;

export function render({ source, facts, body }: Compiled): string {
  const document = new Document(body, { aliasDuplicateObjects: false });
  const seal = sealOf(facts(FORMAT), document);
  visit(document, {
    Seq(_key, list) {
      list.flow = list.items.every(isScalar);
    },
    Pair(_key, { key, value }) {
      if (isScalar(key) && key.value === "permissions" && isMap(value)) value.flow = true;
    },
    Scalar(_key, scalar) {
      const pin = Object.values(PINNED).find(({ uses }) => uses === scalar.value);
      if (pin) scalar.comment = ` ${pin.release}`;
    },
  });
  explainFindings(document);
  return [
    `# Compiled from ${oneLine(source)} by \`baton compile\`. Edit that file, not this one.`,
    `# baton format ${FORMAT}, seal ${seal}`,
    document.toString({ lineWidth: 0, flowCollectionPadding: false }),
  ].join("\n");
}

/** Nothing for a file that is not Baton's. */
export function readStamp(path: string, text: string): { source: string; format: number; seal: string } | undefined {
  const [, source, format, seal] = STAMP.exec(text) ?? [];
  if (!source || !seal) return undefined;
  if (Number(format) > FORMAT) {
    throw new UserError(`${path} was compiled by a newer Baton (format ${format})`, "Upgrade Baton.");
  }
  return { source, format: Number(format), seal };
}

/**
 * `older` is what another version of Baton made of the same facts. The seal ties a body to its facts, so it breaks
 * when either of them changes.
 */
export function compare(text: string, { path, facts, body }: Compiled): "current" | "older" | "stale" {
  const found = parseDocument(text);
  if (found.errors.length > 0) return "stale";
  if (meaningOf(found) === meaningOf(new Document(body))) return "current";
  const stamp = readStamp(path, text);
  return stamp && stamp.seal === sealOf(facts(stamp.format), found) ? "older" : "stale";
}

function sealOf(facts: unknown, document: Document): string {
  return createHash("sha256").update(JSON.stringify(facts)).update(meaningOf(document)).digest("hex").slice(0, 16);
}

/** Leaves out what a formatter or Dependabot may change: layout, comments, and the pins of GitHub's own actions. */
function meaningOf(document: Document): string {
  const pinned = Object.values(PINNED).map(({ uses }) => uses.replace(/@.*/, "@"));
  return JSON.stringify(document.toJS(), (key, value) =>
    key === "uses" ? (pinned.find((action) => String(value).startsWith(action)) ?? value) : value,
  );
}
