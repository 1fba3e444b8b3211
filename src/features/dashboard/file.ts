// The dashboard as one file, of bounded size.

import { closeSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { explanationOf, messageOf, UserError } from "../../base/errors.js";
import { makeFolder } from "../../base/folders.js";
import { withExpiries } from "../../runtime/journal/expiry.js";
import type { RunSummary } from "../../runtime/journal/summary.js";
import { changesView, withPatches } from "./changes.js";
import { inertJson, isPageHtml, pageHtml } from "./html.js";
import type { ChangesView, Embedded, Excerpt, StepView } from "./model.js";
import { byUrgency, nameOf, overviewOf } from "./overview.js";
import { runView } from "./run-view.js";
import type { Source } from "./source.js";
import { Texts } from "./texts.js";

const MIB = 1024 * 1024;
const MOST_EMBEDDED = 50;
/** For the runs' steps and texts together. */
const ROOM = 20 * MIB;
/** So that one talkative run does not crowd out the others. */
const ROOM_FOR_TEXTS_OF_ONE = 4 * MIB;
const LONGEST_TEXT = 100_000;
/** In a file of one run. A file of several has each run's changes as a whole. */
const MOST_STEP_CHANGES = 30;

export interface Written {
  path: string;
  bytes: number;
  /** How many runs are listed, and how many of them can be opened. */
  runs: number;
  embedded: number;
}

/** With `only`, the file holds nothing of any other run, so it can be passed on. */
export async function writeDashboard(source: Source, all: RunSummary[], path: string, only?: string): Promise<Written> {
  const runs = only ? all.filter((run) => nameOf(run) === only) : all;
  const embedded = new Map<string, Embedded>();
  let room = ROOM;
  for (const name of only ? [only] : byUrgency(runs.map(withExpiries)).slice(0, MOST_EMBEDDED).map(nameOf)) {
    const run = await embed(source, name, room, only !== undefined).catch((error: unknown) => {
      // One damaged run must not hide the others.
      if (only) throw error;
      return { error: messageOf(error) };
    });
    const size = sizeOf(run);
    if (size > room && !only) continue;
    embedded.set(name, run);
    room -= size;
  }
  const overview = overviewOf(source.project, runs, only ? [] : await source.pruned());
  const html = pageHtml({ live: false, writtenAt: Date.now(), overview, only, embedded: embedded.size }, embedded);
  try {
    makeFolder(dirname(path));
    writeFileSync(path, html);
  } catch (cause) {
    throw new UserError(`cannot write ${path}: ${messageOf(cause)}`, "Name a file in a writable folder.", { cause });
  }
  return { path, bytes: Buffer.byteLength(html), runs: overview.runs.length, embedded: embedded.size };
}

async function embed(source: Source, name: string, room: number, isAlone: boolean): Promise<Embedded> {
  const run = await source.open(name);
  const texts = new Texts(run.journal);
  const view = runView(run, texts, source);
  const share = isAlone ? room : ROOM_FOR_TEXTS_OF_ONE;
  const changes: [string, ChangesView | { error: string }][] = [];
  for (const key of ["", ...(isAlone ? changingSteps(view.steps).slice(0, MOST_STEP_CHANGES) : [])]) {
    const roomForPatches = share / 2 - sizeOf(changes);
    const read = async () => withPatches(run, await changesView(run, key || undefined), LONGEST_TEXT, roomForPatches);
    changes.push([key, await read().catch((error: unknown) => ({ error: explanationOf(error) }))]);
  }
  const kept: [string, Excerpt][] = [];
  let left = Math.min(share, room - sizeOf({ view, texts: {} })) - sizeOf(changes);
  for await (const entry of texts.excerpts(LONGEST_TEXT)) {
    left -= sizeOf(entry);
    if (left < 0) break;
    kept.push(entry);
  }
  return { view, texts: Object.fromEntries(kept), changes };
}

function changingSteps(steps: StepView[]): string[] {
  const inside = ({ attempts }: StepView) =>
    attempts.flatMap(({ bodies = [] }) => bodies.flatMap((body) => body.steps));
  return steps.filter((step) => step.changedFiles).flatMap((step) => [step.key, ...changingSteps(inside(step))]);
}

/** Whether writing there would destroy something that is not an earlier dashboard. */
export function holdsOtherContent(path: string): boolean {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat?.isFile() || stat.size === 0) return false;
  const file = openSync(path, "r");
  try {
    const start = Buffer.alloc(2048);
    return !isPageHtml(start.toString("utf8", 0, readSync(file, start)));
  } finally {
    closeSync(file);
  }
}

function sizeOf(value: unknown): number {
  return Buffer.byteLength(inertJson(value));
}
