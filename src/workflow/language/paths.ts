// A workflow's path is relative to the repository, absolute, or `builtin:` and a path under Baton's own workflows/.
import { posix } from "node:path";

/** Gives nothing where there is no such file. It may throw a UserError for one that cannot be read. */
export type ReadFile = (path: string) => string | undefined;

export const BUILTIN = "builtin:";
export const WORKFLOWS_FOLDER = "workflows";
export const YAML_EXTENSION = /\.ya?ml$/i;

/** The files that a name may stand for. */
export function withExtensions(path: string): string[] {
  return YAML_EXTENSION.test(path) ? [path] : [`${path}.yaml`, `${path}.yml`];
}

/** Where `uses` is looked for, in order. A file in the repository cannot reach one outside it. */
export function candidatesFor(uses: string, from: string): string[] {
  const under = (prefix: string, folder: string) => {
    const path = posix.join(folder, uses);
    return path.startsWith("../") ? [] : withExtensions(prefix + path);
  };
  if (uses.startsWith(BUILTIN)) return withExtensions(uses);
  if (posix.isAbsolute(uses)) return [];
  const beside = from.startsWith(BUILTIN)
    ? under(BUILTIN, posix.dirname(from.slice(BUILTIN.length)))
    : under("", posix.dirname(from));
  return [...new Set([...beside, ...under("", WORKFLOWS_FOLDER), ...under(BUILTIN, ".")])];
}

/** Where a path from a workflow's folder leads. Nothing, if that is out of the repository or into git's own folder. */
export function pathBeside(path: string, from: string): string | undefined {
  const prefix = from.startsWith(BUILTIN) ? BUILTIN : "";
  const joined = posix.join(posix.dirname(from.slice(prefix.length)), path);
  // A workflow that is itself outside may have its files beside it.
  const isOutside = /^(\.\.)?\//.test(from) ? posix.normalize(path).startsWith("../") : joined.startsWith("../");
  return posix.isAbsolute(path) || isOutside || joined.split("/").includes(".git") ? undefined : prefix + joined;
}
