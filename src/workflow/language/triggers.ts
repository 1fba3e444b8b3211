import { CronPattern } from "croner";
import { messageOf } from "../../base/errors.js";
import { actionsOf, descriptorOf } from "../step-types/index.js";
import { GITHUB_EVENTS, REFUSED_EVENTS } from "../triggers/github-events.js";
import type { Document } from "./document.js";
import { type RawTrigger, type RawWorkflow, triggerKeys } from "./keys/workflow.js";
import type { Allow, Step, Trigger } from "./model.js";
import { given } from "./resources.js";
import { quoted } from "./source.js";
import { suggest } from "./suggest.js";
import { isModelAction, walk } from "./tree.js";

const KNOWN_EVENTS = [...GITHUB_EVENTS.keys(), "label"];
/** Many an outside event has a name that is close to one of the short, rare ones. */
const COMMON_EVENTS = KNOWN_EVENTS.filter((name) => /^(pu[ls]|issues|label|release|merge|workflow)/.test(name));
/** The filters that only one event has. */
const EVENT_OF_FILTER = { workflows: "workflow_run", conclusions: "workflow_run", states: "pull_request_review" };

export function readTriggers(document: Document<RawWorkflow>, steps: Step[]): Trigger[] {
  const triggers = (document.value.trigger ?? []).flatMap((raw) => {
    if (readAllow(raw) === "anyone") refuseOpenAgents(document, raw, steps);
    return readTrigger(document, raw) ?? [];
  });
  return triggers.length > 0 ? triggers : [{ type: "manual" }];
}

function readTrigger(document: Document<RawWorkflow>, raw: RawTrigger): Trigger | undefined {
  if (["type", "schedule", "command", "event"].some((name) => document.refused(raw, name))) return undefined;
  const type = raw.type ?? (raw.schedule ? "cron" : raw.command ? "command" : raw.event ? "event" : "manual");
  for (const [name, { only }] of Object.entries(triggerKeys)) {
    if (!(name in raw) || !only || only.includes(type)) continue;
    const at = document.keyAt(raw, name);
    const message = `${quoted(name)} does nothing in a trigger of type ${type}`;
    const fix = `Remove it, or use "type: ${only[0]}".`;
    // Older files switch a schedule off by changing the type and leaving the line.
    if (name === "schedule") document.source.warn(at, "unused-schedule", message, fix);
    else document.source.error(at, "misplaced-key", message, fix);
  }
  const allow = readAllow(raw);
  switch (type) {
    case "manual":
      return { type };
    case "cron":
      return given({ type, schedule: readSchedule(document, raw), timezone: readTimezone(document, raw) });
    case "command":
      return { type, commands: readCommands(document, raw), allow };
    case "event": {
      const { types = [], branches = [], tags = [], paths = [], labels = [] } = raw;
      return {
        type,
        event: readEvent(document, raw),
        types,
        branches,
        tags,
        paths,
        labels,
        allow,
        ...readFilters(document, raw),
      };
    }
  }
}

function readAllow({ allow = "writers" }: RawTrigger): Allow {
  if (!Array.isArray(allow)) return allow;
  if (allow.includes("anyone")) return "anyone";
  const logins = readLogins(allow.filter((name) => name !== "writers"));
  return logins.length > 0 ? logins : "writers";
}

export function readLogins(typed: string[]): string[] {
  return [...new Set(typed.map((name) => name.replace(/^@/, "")))];
}

function readFilters(document: Document, raw: RawTrigger) {
  for (const [name, event] of Object.entries(EVENT_OF_FILTER)) {
    if (!(name in raw) || raw.event === event) continue;
    const message = `${quoted(name)} filters only the event ${event}`;
    document.source.error(document.keyAt(raw, name), "misplaced-key", message, "Remove it.");
  }
  const some = (list: string[] | undefined) => (list?.length ? list : undefined);
  return given({ workflows: some(raw.workflows), conclusions: some(raw.conclusions), states: some(raw.states) });
}

function readSchedule(document: Document, raw: RawTrigger): string {
  document.require(raw, "schedule", "a cron trigger", 'Add a line such as schedule: "0 8 * * *".');
  if (raw.schedule === undefined) return "";
  const fields = raw.schedule.trim().split(/\s+/);
  const fault = cronFault(fields);
  if (fault) {
    const fix = 'Give minute, hour, day, month and weekday: "0 8 * * 1-5" is 08:00 on weekdays.';
    document.source.error(document.at(raw, "schedule"), "bad-cron", `this schedule is not valid: ${fault}`, fix);
  }
  return fields.join(" ");
}

/** GitHub takes POSIX cron only; the library alone would also take seconds, `@daily`, `L` and `#`. */
function cronFault(fields: string[]): string | undefined {
  if (fields.length !== 5) return `it has ${fields.length} field${fields.length === 1 ? "" : "s"}, not 5`;
  const isPosix = (part: string) => /^(\*|(\d{1,2}|[a-z]{3})(-(\d{1,2}|[a-z]{3}))?)(\/\d{1,2})?$/i.test(part);
  const odd = fields.find((field) => !field.split(",").every(isPosix));
  if (odd) return `${quoted(odd)} is not a cron field`;
  try {
    new CronPattern(fields.join(" "), undefined, { sloppyRanges: true });
    return undefined;
  } catch (error) {
    return messageOf(error).replace(/^CronPattern: (.)/, (_, first: string) => first.toLowerCase());
  }
}

function readTimezone(document: Document, raw: RawTrigger): string | undefined {
  if (raw.timezone === undefined) return undefined;
  try {
    const known = new Intl.DateTimeFormat("en", { timeZone: raw.timezone }).resolvedOptions().timeZone;
    // Intl may answer with an older name for the zone, so it only mends the letter case.
    if (!/^[+-]/.test(known)) return known.toLowerCase() === raw.timezone.toLowerCase() ? known : raw.timezone;
  } catch {
    // Reported below, as an offset is.
  }
  const near = suggest(raw.timezone, Intl.supportedValuesOf("timeZone"));
  const fix = near ? `Did you mean "${near}"?` : "Use an IANA name, such as Europe/Paris.";
  document.source.error(document.at(raw, "timezone"), "bad-cron", `${quoted(raw.timezone)} is not a time zone`, fix);
  return undefined;
}

function readCommands(document: Document, raw: RawTrigger): string[] {
  document.require(raw, "command", "a command trigger", 'Add a line such as command: "/fix".');
  const { command: typed = [] } = raw;
  return typed.map((word, index) => {
    const command = `/${word.trim().replace(/^\//, "")}`;
    const refuse = (message: string, fix: string) =>
      document.source.error(document.at(typed, index), "invalid-value", message, fix);
    if (!/^\/\S+$/.test(command)) refuse(`${quoted(word)} is not a slash command`, "Use one word, such as /fix.");
    if (command.toLowerCase() === "/baton") refuse("/baton is the command for decisions", "Choose another word.");
    return command;
  });
}

function readEvent(document: Document<RawWorkflow>, raw: RawTrigger): string {
  const { source } = document;
  if (raw.event === undefined) {
    const name = document.value.name ?? "";
    const message = `no event is named, so this waits for an outside event called ${quoted(name)}`;
    source.warn(document.at(raw), "unknown-event", message, 'Add "event:" and a name, such as pull_request.');
    return name;
  }
  const at = document.at(raw, "event");
  const refusal = REFUSED_EVENTS.get(raw.event);
  const near = KNOWN_EVENTS.includes(raw.event) ? undefined : suggest(raw.event, COMMON_EVENTS);
  if (refusal) source.error(at, "invalid-value", `a workflow cannot be started by ${raw.event}`, refusal);
  else if (near)
    source.warn(at, "unknown-event", `${quoted(raw.event)} is taken as an outside event`, `Did you mean "${near}"?`);
  return raw.event;
}

/** The sandbox holds an agent that an outsider steers, so long as the agent has no way out and nothing to leak. */
function refuseOpenAgents(document: Document, raw: RawTrigger, steps: Step[]): void {
  for (const { step, parents, path } of walk(steps)) {
    const powers = actionsOf(step)
      .filter(isModelAction)
      .flatMap((action) => descriptorOf(action).powers(action));
    if (powers.length === 0) continue;
    const givers = [...parents, step];
    const [held] = [
      ...powers.flatMap(({ kind, name }) =>
        kind === "mcp" ? `the MCP server ${name}` : name === "web" ? "the toolset web" : [],
      ),
      ...givers.flatMap(({ secrets }) => secrets.map((name) => `the secret ${name}`)),
      ...givers.flatMap(({ placement }) => (placement.permissions ? "permissions" : [])),
    ];
    if (!held) continue;
    const message = `anyone could steer the agent ${quoted(path)}, which has ${held}`;
    const fix = 'Remove "allow: anyone", or take that away, as with "toolsets: [read, file, terminal]".';
    document.source.error(document.at(raw, "allow"), "open-trigger", message, fix);
    return;
  }
}
