import { count, number } from "../../base/text/amounts.js";
import { indent, oneLine } from "../../base/text/plain.js";
import { style } from "../../base/text/style.js";
import { columnsAfter, wrap } from "../../base/text/wrap.js";
import { type Entry, ownersIn } from "../../features/registry/index-file.js";
import { byStanding, search } from "../../features/registry/search.js";
import { openProject } from "../../workflow/project/project.js";
import type { CommonOptions, Handler, Reply } from "../define.js";
import { chooseAddress, openAt, type RegistryOptions } from "./community-open.js";

const SEARCH_RESULTS = 20;

export const list: Handler<RegistryOptions> = async ([tag], options) => {
  const { index, label } = await openAt(await chooseAddress(await openProject(), options), options);
  const wanted = tag?.toLowerCase();
  const entries = index.workflows.filter(({ tags }) => !wanted || tags.some((own) => own.toLowerCase() === wanted));
  return reply(
    entries.sort(byStanding),
    entries.length,
    `No workflow in ${label}${tag ? ` has the tag "${tag}"` : " yet"}.`,
    options,
  );
};

export const find: Handler<RegistryOptions> = async (words, options) => {
  const { index, label } = await openAt(await chooseAddress(await openProject(), options), options);
  const query = words.join(" ");
  return reply(search(index.workflows, query), SEARCH_RESULTS, `Nothing in ${label} matches "${query}".`, options);
};

function reply(entries: Entry[], shown: number, none: string, { json }: CommonOptions): Reply {
  if (json) {
    return {
      json: entries.map((entry) => ({ ...entry, versions: entry.versions.map(({ version }) => version) })),
      text: "",
    };
  }
  const more = entries.length > shown ? [`And ${number(entries.length - shown)} more: add a word, or use --json.`] : [];
  return { json: null, text: [...entries.slice(0, shown).map(entryText), ...more].join("\n\n") || oneLine(none) };
}

function entryText(entry: Entry): string {
  const { name, version, owner, description, powers, rating, ratings, installs } = entry;
  const facts = [
    owner === undefined ? "built-in" : `by ${ownersIn(entry).join(", ")}`,
    rating === null ? "not rated" : `★ ${rating.toFixed(1)} (${count(ratings, "rating")})`,
    count(installs, "install"),
  ];
  const about = oneLine(description);
  const uses = powers.length > 0 && style.dim(`uses: ${oneLine(powers.join(", "))}`);
  return `${style.bold(name)} ${oneLine(version)}  ${oneLine(facts.join(" · "))}\n${indent(wrap([about, uses].filter(Boolean).join("\n"), columnsAfter(2)))}`.trimEnd();
}
