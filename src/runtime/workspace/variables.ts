// A shell that is set up for the checkout would have a worktree's steps load the checkout's code.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Environment } from "../../base/process-spec.js";
import { editableFolders } from "./editable-installs.js";

const SEARCH_PATHS = ["PATH", "PYTHONPATH", "NODE_PATH"];

/** Changes each folder of the checkout for the worktree's own, where it has one, and activates its `.venv`. */
export function worktreeVariables(env: Environment, checkout: string, worktree: string): Environment {
  if (worktree === checkout) return {};
  const moved = (path: string) => {
    const twin = `${path}/`.startsWith(`${checkout}/`) && join(worktree, path.slice(checkout.length));
    return twin && existsSync(twin) ? twin : path;
  };
  const paths: Environment = Object.fromEntries(
    SEARCH_PATHS.filter((name) => env[name]).map((name) => [
      name,
      env[name]?.split(delimiter).map(moved).join(delimiter),
    ]),
  );
  // PYTHONPATH comes before what is installed.
  const sources = editableFolders(env).flatMap((path) => (moved(path) === path ? [] : moved(path)));
  if (sources.length > 0) paths.PYTHONPATH = [paths.PYTHONPATH ?? [], ...new Set(sources)].flat().join(delimiter);
  const venv = join(worktree, ".venv");
  if (!existsSync(join(venv, "pyvenv.cfg"))) return paths;
  return { ...paths, VIRTUAL_ENV: venv, PATH: [join(venv, "bin"), paths.PATH].filter(Boolean).join(delimiter) };
}
