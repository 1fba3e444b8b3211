import type { Json } from "./model.js";
import { toJson } from "./nodes.js";
import { Source } from "./source.js";
import { parseYaml } from "./yaml.js";

/** The value of a YAML or JSON file; null if it is empty. Throws a UserError that names the place of a mistake. */
export function parseDataFile(path: string, text: string): Json {
  const source = new Source(path, text);
  const root = source.attempt(() => parseYaml(source));
  source.throwIfFailed();
  return root ? toJson(root) : null;
}
