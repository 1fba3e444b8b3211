// Where the page's data comes from: the file itself, or the server that sent it.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Boot, ChangesView, Embedded, Excerpt, Overview, RunRow, RunView } from "../model.js";
import { address, type Loaded, useServed } from "./requests.js";

const POLL_MS = 1000;
/** For what costs the server more to work out. */
export const SLOW_POLL_MS = 3000;
const RELATIVES_POLL_MS = 10_000;
export const LEFT_OUT = "This was left out, to keep the file small.";

function readElement<Value>(id: string): Value | undefined {
  const text = document.getElementById(id)?.textContent;
  return text ? JSON.parse(text) : undefined;
}

export const boot = readElement<Boot>("boot") ?? { live: true };

let lastParsed: { name: string; run: Embedded | undefined } | undefined;

function embedded(name: string): Embedded | undefined {
  if (lastParsed?.name !== name) lastParsed = { name, run: readElement(`run:${encodeURIComponent(name)}`) };
  return lastParsed.run;
}

/** A written file asks for nothing. */
export function served(path: string, query: Parameters<typeof address>[1] = {}): string | undefined {
  return boot.live ? address(path, query) : undefined;
}

export function useOverview(): Loaded<Overview> {
  const polled = useServed<Overview>(served("overview"), POLL_MS);
  return boot.live ? polled : { value: boot.overview };
}

/** The other runs of a run's workflow, newest first. */
export function useRelatives({ workflow, name }: RunView): RunRow[] {
  const polled = useServed<Overview>(served("overview", { workflow }), RELATIVES_POLL_MS);
  const { runs = [] } = (boot.live ? polled.value : boot.overview) ?? {};
  return runs.filter((run) => run.workflow === workflow && run.name !== name);
}

export function useRun(name: string): Loaded<RunView> {
  const polled = useServed<RunView>(served("run", { name }), POLL_MS);
  if (boot.live) return polled;
  const run = embedded(name);
  if (run) return "error" in run ? run : { value: run.view };
  return { error: `This run is not in the file, which holds ${boot.embedded} of ${boot.overview.total} in full.` };
}

/** An id is a hash of its text, so one answer holds for good. */
export function useExcerpt(name: string, id: string | undefined): Loaded<Excerpt> {
  const fetched = useServed<Excerpt>(id && served("text", { name, id }));
  const kept = useMemo(() => {
    const run = boot.live || id === undefined ? undefined : embedded(name);
    const value = id && run && "texts" in run ? run.texts[id] : undefined;
    return value ? { value } : { error: LEFT_OUT };
  }, [name, id]);
  return boot.live ? fetched : kept;
}

/** With `step`, of that step alone. A new turn asks afresh, so a new question never stands beside older files. */
export function useChanges({ name, turn }: RunView, step: string | undefined): Loaded<ChangesView> {
  const polled = useServed<ChangesView>(served("changes", { name, step, turn }), SLOW_POLL_MS);
  if (boot.live) return polled;
  const run = embedded(name);
  const changes = run && "changes" in run ? run.changes.find(([key]) => key === (step ?? ""))?.[1] : undefined;
  return !changes ? { error: LEFT_OUT } : "error" in changes ? changes : { value: changes };
}

/** The present for a served page, and for a file the moment that it was written. */
export function useNow(everyMs: number | undefined): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!boot.live || everyMs === undefined) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return boot.live ? Date.now() : boot.writtenAt;
}
