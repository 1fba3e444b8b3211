import { readFileSync } from "node:fs";

/** The messages of a labelled set, each with its intent, or `none`. */
export function labelled(set) {
  const text = readFileSync(new URL(`fixtures/${set}.txt`, import.meta.url), "utf8");
  return [...text.matchAll(/^\[(\w+)\]\n([^[]*)/gm)].flatMap(([, intent, lines]) =>
    lines.split("\n").flatMap((message) => (message ? { intent, message } : [])),
  );
}
