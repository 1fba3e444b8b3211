// Why a confined step may have failed: what the end of its output names that the sandbox kept from it.
import { existsSync } from "node:fs";
import { isInside } from "../../base/paths.js";
import type { Mount } from "./mounts.js";

export interface Walls {
  mounts: Mount[];
  workspace: string;
  /** Files of the workspace that read as empty. */
  hidden: string[];
  /** Names of the variables that were left out. */
  withheld: string[];
  forwarded: number[];
}

const LOOKED_AT = 8000;
const MOST_HINTS = 3;
const PATH = /(?<![\w:/.~-])\/[\w.@+-]+(?:\/[\w.@+-]+)*/g;
const NOT_FOUND = /no such file|not found|ENOENT|cannot (find|open|access)|does not exist|can't open/i;
const READ_ONLY = /read-only file system|EROFS/i;
const LOCAL_PORT =
  /(?=.*(?:refused|(?:failed to|could not|couldn't) connect)).*?(?:localhost|127\.0\.0\.1|::1)\W(?:[^\n]*?port[ =])?(\d{2,5})\b/i;
const NO_LOOKUP = /(?:EAI_AGAIN|ENOTFOUND|Could not resolve host(?:name)?:?|UnknownHostException:) ([\w.-]+)/;

export function explainFailure(said: string, walls: Walls): string[] {
  const lines = said.slice(-LOOKED_AT).split("\n");
  return [...new Set(lines.flatMap((line) => explainLine(line.slice(0, 500), walls)))].slice(0, MOST_HINTS);
}

function explainLine(line: string, walls: Walls): string[] {
  const paths = line.match(PATH) ?? [];
  const port = Number(LOCAL_PORT.exec(line)?.[1]);
  const host = NO_LOOKUP.exec(line)?.[1];
  const unseen = NOT_FOUND.test(line) ? paths.filter((path) => isOutOfSight(path, walls)) : [];
  return [
    ...unseen.map((path) => `the sandbox hides ${path}: to let the step read it, add it to \`mounts\``),
    ...(READ_ONLY.test(line) ? [cannotWrite(paths.at(-1), walls)] : []),
    ...(port && !walls.forwarded.includes(port)
      ? [`the sandbox has its own localhost: to reach this machine's, add localhost:${port} to \`network\``]
      : []),
    ...(host ? [`the sandbox reaches ${host} only through the proxy in HTTPS_PROXY, and with it in \`network\``] : []),
    ...walls.withheld
      .filter((name) => line.split(/\W+/).includes(name))
      .map((name) => `the sandbox withholds ${name}: to pass it, add it to \`secrets\``),
    ...walls.hidden
      .filter((path) => line.includes(path))
      .map((path) => `the sandbox shows ${path} as empty: to let the step read it, add it to \`copy\``),
  ];
}

function isOutOfSight(path: string, { mounts }: Walls): boolean {
  const isShared = (mount: Mount) => mount.kind !== "empty" && !("source" in mount && mount.source);
  return existsSync(path) && !mounts.some((mount) => isShared(mount) && isInside(path, mount.path));
}

function cannotWrite(path: string | undefined, { workspace, mounts }: Walls): string {
  const isReadOnly = mounts.some((mount) => mount.path === workspace && mount.kind === "read");
  if (isReadOnly) return "the sandbox keeps the workspace read-only: to let the step write, add `file` to `toolsets`";
  if (!path || isInside(path, workspace))
    return "the sandbox keeps Baton's own files, local actions, git's scripts and nested repositories read-only: to let the step write them, set `sandbox: false`";
  return `the sandbox keeps ${path} read-only: to let the step write it, name it in \`artifacts\` or set \`sandbox: false\``;
}
