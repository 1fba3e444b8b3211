import type { Json } from "./model.js";
import { type Node, toJson } from "./nodes.js";
import { Source } from "./source.js";
import { parseYaml } from "./yaml.js";

/** The keys and list indexes that lead to a value. */
export type Route = (string | number)[];

/**
 * The value of a YAML or JSON file; null if it is empty. Throws a UserError that names the place of a mistake.
 * Where `wantsText` says so, a number stays as typed: 1.10 may be a version, and 007 an id.
 */
export function parseDataFile(path: string, text: string, wantsText: (route: Route) => boolean = () => false): Json {
  const source = new Source(path, text);
  const root = source.attempt(() => parseYaml(source));
  source.throwIfFailed();
  const read = (node: Node, route: Route): Json => {
    if (node.kind === "scalar") return toJson(node, wantsText(route));
    if (node.kind === "list") return node.items.map((item, index) => read(item, [...route, index]));
    return Object.fromEntries(node.entries.map(({ key, value }) => [key.text, read(value, [...route, key.text])]));
  };
  return root ? read(root, []) : null;
}
