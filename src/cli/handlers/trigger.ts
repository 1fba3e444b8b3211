import { UsageError, UserError } from "../../base/errors.js";
import { oneLine, shellQuoted } from "../../base/text/plain.js";
import { table } from "../../base/text/table.js";
import { Git } from "../../clients/git/git.js";
import { changedSince } from "../../clients/git/history-files.js";
import type { Origin } from "../../engine/events.js";
import { parseDataFile } from "../../workflow/language/data-file.js";
import type { Json, Workflow } from "../../workflow/language/model.js";
import { didYouMean, suggest } from "../../workflow/language/suggest.js";
import { isRecord } from "../../workflow/language/values.js";
import { readText } from "../../workflow/project/files.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import { requireWorkflow } from "../../workflow/project/workflows.js";
import { type Candidate, loadCandidates } from "../../workflow/triggers/candidates.js";
import { changesIn, eventFacts, type IncomingEvent, matchEvent } from "../../workflow/triggers/events.js";
import { commandsOf, readOrder } from "../../workflow/triggers/keyword.js";
import { inputsFromText, type Match, matchMessage } from "../../workflow/triggers/message.js";
import type { Handler } from "../define.js";
import { inputsFrom } from "../flags.js";
import { type LaunchOptions, launch } from "../launch.js";
import { Launches } from "../launches.js";
import { warn } from "../notes.js";

interface Options extends LaunchOptions {
  event?: string;
  payload?: string;
  changed?: string[];
  input?: string[];
  dryRun?: boolean;
}

interface Found {
  loaded: Candidate;
  match: Pick<Match, "workflow" | "intent" | "confidence"> & { mode: Match["mode"] | "event" };
  inputs: Record<string, Json>;
  /** Present if the match is sure enough to start a run. */
  origin?: Partial<Origin>;
}

const MOST_GUESSES = 5;

export const trigger: Handler<Options> = async (words, options) => {
  const { event } = options;
  if ((event === undefined) === (words.length === 0)) {
    throw new UsageError("give either a message or --event", 'For example: baton trigger "run workflow repo-report"');
  }
  if (event === undefined && (options.payload ?? options.changed))
    throw new UsageError("--payload and --changed need --event");
  const given = inputsFrom(undefined, options.input);
  const project = await openProject();
  const message = words.join(" ");
  const order = readOrder(message);
  const { candidates, broken } = loadCandidates(project, order && { listeningOnly: true, also: [order.name] });
  for (const entry of broken) warn(`${entry} is not valid, so it cannot match. See why: baton validate ${entry}`);
  const found =
    event === undefined
      ? byMessage(project, candidates, message)
      : await byEvent(project, candidates, {
          name: event,
          payload: readPayload(options.payload),
          changedPaths: options.changed,
        });

  const launches = new Launches();
  const matches = [];
  for (const { loaded, match, inputs, origin } of found) {
    const all = { ...inputs, ...given };
    const starts = origin && !options.dryRun && !launches.stopped;
    if (starts) await launches.attempt(match.workflow, () => launch(project, loaded, all, options, { origin }));
    // `baton run` has no way to pass an event.
    const command = starts || event ? undefined : commandFor(project, loaded.workflow, all);
    matches.push({ ...match, command });
  }
  const rows = matches.flatMap(({ workflow, confidence, intent, mode, command }) =>
    command || options.dryRun
      ? [[workflow, confidence.toFixed(2), intent ?? mode, oneLine(command ?? "leave out --dry-run")]]
      : [],
  );
  const proposed = rows.length > 0 ? table([["Workflow", "Confidence", "By", "To run it"], ...rows]) : "";
  return launches.reply(
    { matches },
    matches.length > 0 ? proposed : "No workflow matches. `baton list` shows each one's triggers.",
  );
};

function byMessage(project: Project, candidates: Candidate[], message: string): Found[] {
  const workflows = candidates.map(({ workflow }) => workflow);
  const matches = matchMessage(message, workflows).slice(0, MOST_GUESSES);
  if (matches[0]?.mode !== "keyword") refuseUnknownKeyword(project, workflows, message);
  return matches.flatMap(({ text, ...match }, rank) =>
    candidates
      .filter(({ workflow }) => workflow.name === match.workflow)
      .map((loaded) => ({
        loaded,
        match,
        inputs: inputsFromText(loaded.workflow, text),
        origin: match.mode === "keyword" && rank === 0 ? { trigger: "command" } : undefined,
      })),
  );
}

/** Someone who gave an order must not be told that it was small talk. */
function refuseUnknownKeyword(project: Project, workflows: Workflow[], message: string): void {
  const order = readOrder(message);
  const command = /^\s*(\/[\p{L}\p{N}_-]+)(?:\s|$)/u.exec(message)?.[1];
  let error: UserError | undefined;
  if (command)
    error = new UserError(`no workflow has the command ${command}`, didYouMean(command, workflows.flatMap(commandsOf)));
  if (order) {
    // This throws for a file that is missing or broken. Otherwise the file has another name inside.
    const { name } = requireWorkflow(project, order.name).workflow;
    error = new UserError(`the workflow in ${order.name} is named ${name}`, `Say: run workflow ${name}`);
  }
  if (error) throw error;
}

async function byEvent(project: Project, candidates: Candidate[], incoming: IncomingEvent): Promise<Found[]> {
  // Where no listening workflow is meant for this kind of event, the built-ins answer it, as they answer a command.
  const listening = candidates.filter((candidate) => candidate.listening);
  const triggers = listening.flatMap(({ workflow }) => workflow.triggers);
  const isCovered =
    matchEvent(triggers, incoming) || triggers.some((one) => one.type === "event" && one.event === incoming.name);
  const fired = (event: IncomingEvent) =>
    (isCovered ? listening : candidates).filter(({ workflow }) => matchEvent(workflow.triggers, event));
  const needsPaths = !incoming.changedPaths && fired(incoming).length > fired({ ...incoming, changedPaths: [] }).length;
  const changedPaths = needsPaths ? await changedBy(project, incoming.payload) : incoming.changedPaths;
  const known = candidates.flatMap(({ workflow }) =>
    workflow.triggers.flatMap((one) => (one.type === "event" ? one.event : [])),
  );
  const near = !known.includes(incoming.name) && suggest(incoming.name, known);
  if (near) warn(`no workflow listens for ${incoming.name}. Did you mean "${near}"?`);
  const { event, pr, subject } = eventFacts(incoming);
  const origin = {
    trigger: incoming.name,
    event,
    pr,
    issue: subject && "number" in subject ? subject.number : undefined,
  };
  return fired({ ...incoming, changedPaths }).map((loaded) => ({
    loaded,
    match: { workflow: loaded.workflow.name, intent: null, mode: "event", confidence: 1 },
    inputs: {},
    origin,
  }));
}

function readPayload(path: string | undefined): Json {
  const payload = path === undefined ? {} : parseDataFile(path, readText(path));
  if (!isRecord(payload)) throw new UserError(`${path} must hold a JSON object`);
  return payload;
}

async function changedBy({ root }: Project, payload: Json): Promise<string[]> {
  const changes = changesIn(payload);
  const paths = Array.isArray(changes)
    ? changes
    : changes && (await changedSince(new Git(root), changes.base, changes.head));
  if (paths) return paths;
  throw new UserError(
    "a workflow filters on paths, but neither the payload nor this clone says what changed",
    "Fetch the event's commits, or add --changed PATH for each file.",
  );
}

/** With a placeholder for each input that is still needed. */
function commandFor({ settings }: Project, { name, inputs }: Workflow, given: Record<string, Json>): string {
  const flags = inputs.flatMap((input) => {
    if (Object.hasOwn(given, input.name)) return `--input ${input.name}=${shellQuoted(String(given[input.name]))}`;
    const isNeeded = input.required && input.default === undefined && !Object.hasOwn(settings.inputs, input.name);
    return isNeeded ? `--input ${input.name}=...` : [];
  });
  return ["baton run", name, ...flags].join(" ");
}
