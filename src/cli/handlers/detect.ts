import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UsageError, UserError } from "../../base/errors.js";
import { count } from "../../base/text/amounts.js";
import { sections } from "../../base/text/markdown.js";
import { indent } from "../../base/text/plain.js";
import { groupBy } from "../../features/detect/activity.js";
import { readActivities } from "../../features/detect/history.js";
import { proposalsMarkdown, proposalText } from "../../features/detect/proposal-text.js";
import { type Proposal, proposalsFrom } from "../../features/detect/proposals.js";
import { findTranscripts, transcriptsIn } from "../../features/detect/transcripts.js";
import { secretsIn } from "../../features/registry/secrets.js";
import { parseNumber } from "../../workflow/language/scalars.js";
import { didYouMean } from "../../workflow/language/suggest.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import { shownPath } from "../../workflow/project/workflows.js";
import { loadCandidates } from "../../workflow/triggers/candidates.js";
import { during } from "../activity.js";
import type { Handler } from "../define.js";
import { warn } from "../notes.js";

interface Options {
  transcript?: string[];
  only?: string[];
  write?: boolean;
  pr?: boolean;
}

const DAY = 86_400_000;

export const detect: Handler<Options> = async ([typedDays = "7", typedConfidence = "0.3"], options) => {
  const days = parseNumber(typedDays) ?? 0;
  const least = parseNumber(typedConfidence) ?? -1;
  if (days <= 0)
    throw new UsageError(`days must be a number above 0, not "${typedDays}"`, "For a month: baton detect 30");
  if (least < 0 || least > 1) throw new UsageError(`min_confidence must be from 0 to 1, not "${typedConfidence}"`);

  const project = await openProject();
  const scope = { root: project.root, since: Date.now() - days * DAY };
  const named = (options.transcript ?? []).map((path) => ({ path, files: namedTranscripts(path) }));
  const transcripts = [...named.flatMap(({ files }) => files), ...findTranscripts(scope, process.env)];
  const { activities, since, unused } = await during(
    `Reading runs, commits and ${count(transcripts.length, "transcript")}`,
    () => readActivities(scope, transcripts),
  );
  for (const { path } of named.filter(({ files }) => files.every((file) => unused.has(file)))) {
    warn(`${path} has no Claude Code, Codex or Hermes JSONL rows from ${project.root} in the last ${days} days`);
  }
  const also = activities.flatMap(({ source, text }) => (source === "run" ? text : []));
  const { candidates } = loadCandidates(project, { listeningOnly: true, also });
  const confident = proposalsFrom(activities, project, candidates).filter(({ confidence }) => confidence >= least);
  const chosen = choose(confident, options.only);
  const isSaved = ({ name, path }: Proposal) =>
    existsSync(join(project.root, path)) || candidates.some(({ workflow }) => workflow.name === name);
  const saved = chosen.filter(isSaved).map(({ name }) => name);
  const proposals = chosen.filter(({ name }) => !saved.includes(name));

  const pr =
    options.pr && proposals.length > 0
      ? await during("Opening a pull request", () => openPullRequest(project, proposals))
      : undefined;
  const written = options.write ? proposals.map((proposal) => write(project, proposal)) : [];

  const read = Object.fromEntries(
    groupBy(activities, ({ source }) => source).map((same) => [same[0]?.source, same.length]),
  );
  const truncated = since > scope.since;
  const sources = Object.entries(read).map(([source, amount]) => `${source} ${amount}`);
  return {
    json: { days, min_confidence: least, read, truncated, proposals, already_saved: saved, written, pr },
    text: sections(
      `Read ${count(activities.length, "record")} from the last ${days} days${sources.length > 0 ? ` (${sources.join(", ")})` : ""}.`,
      truncated && `To bound memory, those before ${new Date(since).toISOString()} were left out.`,
      ...proposals.map(proposalText),
      saved.length > 0 && `Already in workflows/: ${saved.join(", ")}`,
      chosen.length === 0 &&
        `Nothing recurs enough to propose.${days < 30 ? " Look further back: baton detect 30" : ""}`,
      written.map((path) => `Wrote ${shownPath(project, path)}`).join("\n"),
      written.length > 0 && "They are drafts: read each one, then try it with `baton run NAME --dry-run`.",
      pr && `${pr.updated ? "Updated" : "Opened"} ${pr.url}`,
      proposals.length > 0 &&
        !options.write &&
        !pr &&
        "Add --write to save these or --pr to propose them; --only NAME picks one.",
    ),
  };
};

function namedTranscripts(path: string): string[] {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new UserError(`there is no file ${path}`, "Check the path.");
  if (path.endsWith(".db"))
    throw new UserError(`${path} is a database`, "Export it first: hermes sessions export FILE");
  return found.isDirectory() ? transcriptsIn(path) : [resolve(path)];
}

function choose(proposals: Proposal[], only: string[] | undefined): Proposal[] {
  const names = proposals.map(({ name }) => name);
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new UserError(
      `there is no proposal named ${unknown}`,
      didYouMean(unknown, names, "Leave out --only to see them."),
    );
  }
  return proposals.filter(({ name }) => only?.includes(name) ?? true);
}

function write({ root }: Project, { path, yaml }: Proposal): string {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), yaml, { flag: "wx" });
  return path;
}

async function openPullRequest({ root }: Project, proposals: Proposal[]) {
  const files = new Map(proposals.map(({ path, yaml }) => [path, yaml]));
  const secrets = secretsIn(files, process.env);
  if (secrets.length > 0) {
    throw new UserError(
      `a draft seems to hold a secret:\n${indent(secrets.join("\n"))}`,
      "Save it with --write and take that out, or pick the others with --only.",
    );
  }
  const { originTarget, propose } = await import("../../clients/github/propose.js");
  const { number, url, updated } = await propose(await originTarget(root), {
    branch: "baton/detect",
    title: `Add ${count(proposals.length, "workflow")} drafted from repeated work`,
    body: proposalsMarkdown(proposals),
    files,
  });
  return { number, url, updated };
}
