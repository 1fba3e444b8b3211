import { code, inline, sections } from "../../base/text/markdown.js";
import { diffMarkdown } from "../../report/diff-markdown.js";
import type { WorkflowDiff } from "../../workflow/plan/diff.js";
import { diffWorkflows, isUnchanged } from "../../workflow/plan/diff.js";
import type { Project } from "../../workflow/project/project.js";
import type { History, Version } from "./history.js";
import { loadAt } from "./load.js";

/** Commits in a row with the same `version`. */
export interface ChangelogEntry {
  version: string | null;
  date: string;
  /** Newest first. */
  commits: Pick<Version, "commit" | "author" | "date" | "subject">[];
  /** From the entry before. `null` for the first, and where either side is not a valid workflow. */
  diff: WorkflowDiff | null;
}

export function changelogOf(project: Project, { git, versions }: History): ChangelogEntry[] {
  const groups: [Version, ...Version[]][] = [];
  for (const revision of versions) {
    const last = groups.at(-1);
    if (last && revision.version !== undefined && last[0].version === revision.version) last.push(revision);
    else groups.push([revision]);
  }
  const workflows = groups.map(([newest]) => loadAt(project, git, newest).workflow);
  return groups.map((group, index) => {
    const [after, before] = [workflows[index], workflows[index + 1]];
    return {
      version: group[0].version ?? null,
      date: group[0].date,
      commits: group.map(({ commit, author, date, subject }) => ({ commit, author, date, subject })),
      // The heading gives the version already.
      diff: before && after ? diffWorkflows({ ...before, version: after.version }, after) : null,
    };
  });
}

export function changelogMarkdown(name: string, entries: ChangelogEntry[]): string {
  const parts = entries.map(({ version, date, commits, diff }) =>
    sections(
      `## ${version === null ? commits[0]?.commit.slice(0, 7) : inline(version).replace("\\.", ".")} (${date.slice(0, 10)})`,
      commits
        .map(({ commit, author, subject }) => `- ${inline(subject)} (${inline(author)}, ${code(commit.slice(0, 7))})`)
        .join("\n"),
      diff !== null && !isUnchanged(diff) && diffMarkdown(diff),
    ),
  );
  return sections(`# Changelog of ${inline(name)}`, ...parts);
}
