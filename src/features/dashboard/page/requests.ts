// How a served page talks to its server. Addresses are relative, so each carries the token that is in the page's own.
import { useEffect, useState } from "preact/hooks";
import type { Order, OrderReply } from "../model.js";

const RETRY_MS = 2000;
/** After this long the page says that the server does not answer, and goes on waiting. */
const SLOW_MS = 4000;
const GIVE_UP_MS = 60_000;
export const NO_ANSWER = "The server does not answer.";

/** With neither `value` nor `error`, it is still loading. `offline` says why `value` may be out of date. */
export interface Loaded<Value> {
  value?: Value;
  error?: string;
  offline?: string;
}

export function address(path: string, query: Record<string, string | number | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return `${path}?${new URLSearchParams(given)}`;
}

const sleepers = new Set<() => void>();

/** Ends early after a decision, whose effect should show at once. */
export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      sleepers.delete(wake);
      resolve();
    };
    sleepers.add(wake);
    setTimeout(wake, ms);
  });
}

/**
 * Asks every `everyMs` while the tab is in view; without it, until there is an answer. An unchanged answer costs no
 * parsing and no drawing. With no `url` it asks nothing.
 */
export function useServed<Value extends object>(url: string | undefined, everyMs?: number): Loaded<Value> {
  const [state, setState] = useState<Loaded<Value> & { url?: string }>({});
  useEffect(() => {
    if (url === undefined) return;
    const stop = new AbortController();
    let version = "";
    const update = (change: (last: Loaded<Value>) => Loaded<Value>) => {
      if (!stop.signal.aborted) setState((last) => ({ ...change(last.url === url ? last : {}), url }));
    };
    const goOffline = (why: string) => {
      version = "";
      update((last) => ({ ...last, offline: why }));
    };
    const ask = async () => {
      const signal = AbortSignal.any([stop.signal, AbortSignal.timeout(GIVE_UP_MS)]);
      const response = await fetch(url, { headers: { "If-None-Match": version }, signal });
      if (response.status === 403) return goOffline("The server was restarted: open its new address.");
      if (response.status === 304) return false;
      const body: Value | { error: string } = await response.json();
      version = response.headers.get("ETag") ?? "";
      update(() => ("error" in body ? { error: body.error } : { value: body }));
      return !("error" in body);
    };
    const poll = async () => {
      while (!stop.signal.aborted) {
        if (!document.hidden || version === "") {
          const slow = setTimeout(goOffline, SLOW_MS, NO_ANSWER);
          const hasValue = await ask().catch(() => goOffline(NO_ANSWER));
          clearTimeout(slow);
          if (hasValue && everyMs === undefined) return;
        }
        await pause(everyMs ?? RETRY_MS);
      }
    };
    void poll();
    return () => stop.abort();
  }, [url, everyMs]);
  return state.url === url ? state : {};
}

export async function send(order: Order): Promise<OrderReply> {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("decide", { method: "POST", headers, body: JSON.stringify(order) });
    return response.status === 403 ? { error: await response.text() } : await response.json();
  } catch {
    return { error: `${NO_ANSWER} The decision may or may not have been recorded.` };
  } finally {
    for (const wake of sleepers) wake();
  }
}
