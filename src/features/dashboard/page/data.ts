// Where the page's data comes from: the file itself, or the server that sent it.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Boot, Embedded, Excerpt, Overview, RunView } from "../model.js";

const POLL_MS = 1000;

/** With neither `value` nor `error`, it is still loading. `offline` says that `value` may be out of date. */
export interface Loaded<Value> {
  value?: Value;
  error?: string;
  offline?: boolean;
}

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

/** Asks the server once a second while the tab is in view. An unchanged answer costs no parsing and no drawing. */
function usePolled<Value extends object>(url: string): Loaded<Value> {
  const [state, setState] = useState<Loaded<Value> & { url?: string }>({});
  useEffect(() => {
    if (!boot.live) return;
    let stopped = false;
    let version = "";
    const ask = async () => {
      const response = await fetch(url, { headers: { "If-None-Match": version } });
      if (response.status === 304) return;
      const body: Value | { error: string } = await response.json();
      version = response.headers.get("ETag") ?? "";
      if (!stopped) setState("error" in body ? { url, error: body.error } : { url, value: body });
    };
    const goOffline = () => {
      version = "";
      if (!stopped) setState((last) => ({ ...(last.url === url && last), url, offline: true }));
    };
    const poll = async () => {
      while (!stopped) {
        if (!document.hidden || version === "") await ask().catch(goOffline);
        await new Promise((wake) => setTimeout(wake, POLL_MS));
      }
    };
    void poll();
    return () => {
      stopped = true;
    };
  }, [url]);
  return state.url === url ? state : {};
}

export function useOverview(): Loaded<Overview> {
  const polled = usePolled<Overview>("overview");
  return boot.live ? polled : { value: boot.overview };
}

export function useRun(name: string): Loaded<RunView> {
  const polled = usePolled<RunView>(`run?${new URLSearchParams({ name })}`);
  if (boot.live) return polled;
  const run = embedded(name);
  if (run) return "error" in run ? run : { value: run.view };
  return { error: `This run is not in the file, which holds ${boot.embedded} of ${boot.overview.total} in full.` };
}

/** An id is a hash of its text, so one answer holds for good. */
export function useExcerpt(name: string, id: string | undefined): Loaded<Excerpt> {
  const [fetched, setFetched] = useState<Loaded<Excerpt> & { id?: string }>({});
  useEffect(() => {
    if (!boot.live || id === undefined) return;
    const abort = new AbortController();
    fetch(`text?${new URLSearchParams({ name, id })}`, { signal: abort.signal })
      .then((response): Promise<Excerpt | { error: string }> => response.json())
      .then((body) => setFetched("error" in body ? { id, error: body.error } : { id, value: body }))
      .catch(() => abort.signal.aborted || setFetched({ id, error: "The server does not answer." }));
    return () => abort.abort();
  }, [name, id]);
  return useMemo(() => {
    if (boot.live || id === undefined) return fetched.id === id ? fetched : {};
    const run = embedded(name);
    const value = run && "texts" in run ? run.texts[id] : undefined;
    return value ? { value } : { error: "This text was left out, to keep the file small." };
  }, [name, id, fetched]);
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
