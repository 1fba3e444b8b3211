// What a person reads before a package is installed or published.

import { code, fence, inline, sections } from "../../base/text/markdown.js";
import { indent, oneLine } from "../../base/text/plain.js";
import type { FileChanges } from "../../clients/git/remote-branch.js";
import { diffMarkdown } from "../../report/diff-markdown.js";
import { diffText } from "../../report/diff-text.js";
import { powersText } from "../../report/powers-text.js";
import type { Workflow } from "../../workflow/language/model.js";
import { powersOf } from "../../workflow/plan/powers.js";
import type { Installation } from "./install.js";

export function titleOf({ name, version }: { name: string; version?: string }): string {
  return oneLine(version === undefined ? name : `${name}@${version}`);
}

export function packageText(workflow: Workflow): string {
  const heading = [titleOf(workflow), oneLine(workflow.description)].filter(Boolean).join(": ");
  return `${heading}\n${indent(powersText(powersOf(workflow)))}`;
}

export function packageMarkdown(workflow: Workflow): string {
  const powers = fence(powersText(powersOf(workflow)));
  return sections(`## ${code(titleOf(workflow))}`, inline(workflow.description), "What it can do:", powers);
}

export function changesText(changes: FileChanges): string {
  return [...changes].map(([path, text]) => `  ${text === null ? "remove" : "write "} ${oneLine(path)}`).join("\n");
}

export function changesJson(changes: FileChanges): { written: string[]; removed: string[] } {
  const paths = (removed: boolean) => [...changes].flatMap(([path, text]) => ((text === null) === removed ? path : []));
  return { written: paths(false), removed: paths(true) };
}

export function installationJson({ name, locked, previous, workflow, diff, changes, merged, conflicts }: Installation) {
  const { version = null, registry = null, sha256 } = locked;
  const powers = powersOf(workflow);
  return {
    name,
    version,
    previous: previous?.version ?? null,
    registry,
    sha256,
    powers,
    diff: diff ?? null,
    ...changesJson(changes),
    merged,
    conflicts,
  };
}

export function stepOf({ name, previous, locked }: Installation): string {
  return oneLine(`${name}: ${previous?.version ?? "no version"} → ${locked.version ?? "no version"}`);
}

/** For an update, what changes. For a new workflow, all that it can do. */
export function installationText(installation: Installation): string {
  const { workflow, diff, companions, changes, merged, conflicts } = installation;
  return sections(
    diff ? `${stepOf(installation)}\n${indent(diffText(diff))}` : packageText(workflow),
    ...companions.map((companion) => `It brings a workflow that can also start by itself: ${packageText(companion)}`),
    `Files\n${changesText(changes)}`,
    merged.length > 0 && `Your edits are kept in ${oneLine(merged.join(", "))}.`,
    conflicts.length > 0 && `Your edits conflict with it in ${oneLine(conflicts.join(", "))}.`,
  );
}

export function installationMarkdown({ workflow, diff, companions, locked }: Installation): string {
  return sections(
    `From ${code(locked.registry ?? "an archive")}, with the SHA-256 ${code(locked.sha256)}.`,
    diff && diffMarkdown(diff),
    ...[workflow, ...companions].map(packageMarkdown),
  );
}
