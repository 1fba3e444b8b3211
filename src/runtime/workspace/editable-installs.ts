// `pip install -e` notes a project's folder in a Python outside it, which then loads that code wherever it is started.
import { readdirSync, readFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import type { Environment } from "../../base/process-spec.js";

/** These are guesses, and another user's folder may be closed. */
function orNone(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function entries(folder: string, pattern: RegExp): string[] {
  return orNone(() => readdirSync(folder).flatMap((name) => (pattern.test(name) ? join(folder, name) : [])));
}

/** Of every Python that a step is likely to start. None is asked, since that takes longer than most steps. */
function packageFolders({ PATH = "", HOME = "/", VIRTUAL_ENV, CONDA_PREFIX }: Environment): string[] {
  const onPath = PATH.split(delimiter).flatMap((folder) =>
    basename(folder) === "shims" ? entries(join(dirname(folder), "versions"), /./) : dirname(folder),
  );
  const prefixes = new Set([VIRTUAL_ENV, CONDA_PREFIX, ...onPath, join(HOME, ".local")].flatMap((path) => path || []));
  return [...prefixes]
    .flatMap((prefix) => entries(join(prefix, "lib"), /^python3/))
    .flatMap((folder) => entries(folder, /^(site|dist)-packages$/));
}

/** A `.pth` file lists folders to import from. Setuptools' finder maps each package to its own folder. */
function foldersIn(file: string): string[] {
  const text = readFileSync(file, "utf8");
  if (file.endsWith(".pth")) return text.split(/\r?\n/).filter((line) => line.startsWith("/"));
  const packages = [...(/^MAPPING\b.*/m.exec(text)?.[0] ?? "").matchAll(/'([\w.]+)': '([^']+)'/g)];
  return packages.flatMap(([, name = "", path = ""]) => {
    const end = `/${name.replaceAll(".", "/")}`;
    return path.endsWith(end) ? path.slice(0, -end.length) : [];
  });
}

/** The folders that editable installs import from. */
export function editableFolders(env: Environment): string[] {
  return packageFolders(env)
    .flatMap((folder) => entries(folder, /\.pth$|^__editable__.*_finder\.py$/))
    .flatMap((file) => orNone(() => foldersIn(file)));
}
