// A workflow's test cases, as written in `<name>.test.yaml` beside it.

import { UserError } from "../../base/errors.js";
import type { Origin, Start } from "../../engine/events.js";
import type { Request } from "../../engine/requests.js";
import { isStubText, readStubs } from "../../runtime/executor/stubs.js";
import { parseDataFile, type Route } from "../../workflow/language/data-file.js";
import { isInputText } from "../../workflow/language/inputs.js";
import type { Json, Workflow } from "../../workflow/language/model.js";
import { withExtensions, YAML_EXTENSION } from "../../workflow/language/paths.js";
import { didYouMean } from "../../workflow/language/suggest.js";
import { asText, isRecord } from "../../workflow/language/values.js";
import type { Project } from "../../workflow/project/project.js";

type Mapping = Record<string, Json>;

export interface Expectations {
  /** `success` unless given, or unless something is to be waiting. */
  status?: string;
  path: string[];
  steps: Record<string, Mapping>;
  outputs: Mapping;
  waiting?: string[];
  files: Mapping;
}

export interface TestCase {
  name: string;
  /** With these, the case starts from an empty repository instead of a copy of the project. */
  files?: Record<string, string>;
  inputs: Mapping;
  env: Record<string, string>;
  origin: Pick<Origin, "event" | "pr">;
  /** The outputs of the last success. */
  lastOutputs: Mapping;
  stubs: Start["stubs"];
  decisions: Omit<Request, "by">[];
  expect: Expectations;
}

const CASE_KEYS = ["name", "files", "inputs", "env", "event", "pr", "last_run", "stubs", "decisions", "expect"];
const EXPECT_KEYS = ["status", "path", "steps", "outputs", "waiting", "files"];
const STEP_KEYS = ["status", "output", "output_contains", "attempts", "iterations", "via"];
const CHOICES = [
  "approve",
  "revise",
  "reject",
  "answer",
  "resume",
  "skip",
  "abort",
  "force-pass",
  "reset-iteration",
] as const;

export function findCaseFile(
  { read }: Pick<Project, "read">,
  entry: string,
): { path: string; text: string } | undefined {
  const stem = entry.replace(YAML_EXTENSION, "");
  for (const path of withExtensions(`${stem}.test`)) {
    const text = read(path);
    if (text !== undefined) return { path, text };
  }
  return undefined;
}

export function readCases({ path, text }: { path: string; text: string }, workflow: Workflow): TestCase[] {
  const document = parseDataFile(path, text, (route) => isText(workflow, route));
  const cases = listOf(Array.isArray(document) ? document : mappingOf(document, path, ["cases"]).cases);
  if (cases.length === 0) throw new UserError(`${path} has no cases`, "List them under `cases:`.");
  return cases.map((value, index) => {
    const name = asText((isRecord(value) && value.name) || `case ${index + 1}`);
    const where = `${path}, "${name}"`;
    const written = mappingOf(value, where, CASE_KEYS);
    const { number, base = "main", head = "" } = mappingOf(written.pr, `${where}: pr`, ["number", "base", "head"]);
    return {
      name,
      files: written.files === undefined ? undefined : textsOf(mappingOf(written.files, `${where}: files`)),
      inputs: mappingOf(written.inputs, `${where}: inputs`),
      env: textsOf(mappingOf(written.env, `${where}: env`)),
      origin: {
        event: written.event,
        pr: written.pr ? { number: Number(number ?? 1), base: asText(base), head: asText(head) } : undefined,
      },
      lastOutputs: mappingOf(written.last_run, `${where}: last_run`),
      stubs: readStubs(written.stubs ?? null, workflow, `${where}: stubs`).stubs,
      decisions: listOf(written.decisions).map((decision) => decisionOf(decision, `${where}: decisions`)),
      expect: expectationsOf(written.expect, `${where}: expect`),
    };
  });
}

/** All in a case is text but for JSON values: an event, and some inputs, answers and expected outputs. */
function isText(workflow: Workflow, route: Route): boolean {
  const [section, ...inside] = route.slice(route.findIndex((key) => CASE_KEYS.includes(String(key))));
  if (section === "inputs") return isInputText(workflow, inside);
  if (section === "stubs") return isStubText(inside);
  if (section !== "expect") return section !== "event" && (section !== "last_run" || inside.length < 2);
  const seeksPart = inside.includes("contains") || inside.includes("output_contains");
  return seeksPart || inside.length <= (inside[0] === "steps" ? 3 : 2);
}

function expectationsOf(value: Json | undefined, where: string): Expectations {
  const { status, path, steps, outputs, waiting, files } = mappingOf(value, where, EXPECT_KEYS);
  const ofStep = ([id, wanted]: [string, Json]) => [
    id,
    typeof wanted === "string" ? { status: wanted.toLowerCase() } : mappingOf(wanted, `${where}: ${id}`, STEP_KEYS),
  ];
  return {
    status: status === undefined ? undefined : asText(status).toLowerCase(),
    path: listOf(path).map(asText),
    steps: Object.fromEntries(Object.entries(mappingOf(steps, `${where}: steps`)).map(ofStep)),
    outputs: mappingOf(outputs, `${where}: outputs`),
    waiting: waiting === undefined ? undefined : listOf(waiting).map(asText),
    files: mappingOf(files, `${where}: files`),
  };
}

function decisionOf(value: Json, where: string): Omit<Request, "by"> {
  const written = mappingOf(typeof value === "string" ? { [value]: null } : value, where, [...CHOICES, "step"]);
  const [choice, second] = CHOICES.filter((candidate) => Object.hasOwn(written, candidate));
  if (!choice || second) throw new UserError(`${where}: each needs exactly one of ${CHOICES.join(", ")}`);
  return {
    choice,
    text: asText(written[choice] ?? null) || undefined,
    step: written.step ? asText(written.step) : undefined,
  };
}

function mappingOf(value: Json | undefined, where: string, keys?: string[]): Mapping {
  if (value === undefined || value === null) return {};
  if (!isRecord(value)) throw new UserError(`${where} must be a mapping of names to values`);
  const stray = keys && Object.keys(value).find((key) => !keys.includes(key) && !key.startsWith("x-"));
  if (keys && stray !== undefined)
    throw new UserError(`${where}: "${stray}" is not known here`, didYouMean(stray, keys));
  return value;
}

function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

function textsOf(mapping: Mapping): Record<string, string> {
  return Object.fromEntries(Object.entries(mapping).map(([name, value]) => [name, asText(value)]));
}
