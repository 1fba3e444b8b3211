// Steps that share a conversation must take their turns in a known order.

import type { Read } from "./dependencies.js";
import type { Document } from "./document.js";
import { isStandIn, lineOf, type StepNode } from "./outline.js";

/** As a `session`: the step never continues a conversation. */
export const FRESH = "fresh";

/** Each step of a session reads the one before it. `sorted` has every step after the siblings that it waits for. */
export function sessionReads(document: Document, sorted: StepNode[]): Read[] {
  const members = sorted.filter((node) => (node.raw.session ?? FRESH) !== FRESH && !lineOf(node).some(isStandIn));
  if (members.length === 0) return [];
  const positions = new Map(sorted.map((node, index) => [node, index]));
  const inOrder = (a: StepNode, b: StepNode) => {
    const [ours, theirs] = [lineOf(a), lineOf(b)];
    const level = ours.findIndex((node, index) => node !== theirs[index]);
    return (positions.get(ours[level] ?? a) ?? 0) - (positions.get(theirs[level] ?? b) ?? 0);
  };
  const latest = new Map<string | undefined, StepNode>();
  return members.sort(inOrder).flatMap((reader) => {
    const { session } = reader.raw;
    const target = latest.get(session);
    latest.set(session, reader);
    return target ? [{ reader, target, session, at: () => document.at(reader.raw, "session") }] : [];
  });
}
