// What the page shows is all in its address, so every view can be linked to and Back works.
import { useLayoutEffect, useState } from "preact/hooks";

/**
 * `at` is the key of the selected step, round or item, `of` that of the step whose changes are shown, and `with` the
 * run to compare with. The last four filter the list of runs.
 */
export type Route = Partial<
  Record<"run" | "tab" | "at" | "of" | "with" | "q" | "status" | "workflow" | "version", string>
>;

/** The list as it was last seen, with its filters. */
export let lastList: Route = {};

function current(): Route {
  const route: Route = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!route.run) lastList = route;
  return route;
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useLayoutEffect(() => {
    const update = () => setRoute(current());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}

export function hrefOf(route: Route): string {
  const given = Object.entries(route).filter(([, value]) => value);
  return `#${new URLSearchParams(given).toString().replaceAll("%2F", "/") || "all"}`;
}

/** Changes a part of the address without adding to the history, as typing in a filter should. */
export function amend(change: Route): void {
  location.replace(hrefOf({ ...current(), ...change }));
}
