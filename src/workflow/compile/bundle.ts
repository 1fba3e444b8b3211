// The copy of the action that a repository holds when baton.yaml names no `github.action`.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { VERSION } from "../../generated/version.js";
import { readTextIfPresent } from "../project/files.js";
import { packageRoot } from "../project/package-root.js";
import { PLACED_ACTION } from "./wiring.js";

const MANIFEST = `${PLACED_ACTION}/action.yml`;
const BUILT = ["dist/action/index.js", "dist/action/package.json"];
/** The notices of the libraries in the bundle, which must go wherever it is copied. */
const LICENSES = "dist/action/licenses.txt";
const STAMP = /^# Placed by `baton compile`, version (\S+)\. /;

/** The first file that the placed action needs and lacks. */
export function missingActionFile(root: string): string | undefined {
  return [MANIFEST, ...BUILT.map((name) => `${PLACED_ACTION}/${name}`)].find((path) => !existsSync(join(root, path)));
}

/** The files to write so that the repository holds this Baton's action. A newer one is left as it is. */
export function actionFiles(root: string): Map<string, string> {
  const manifest = readTextIfPresent(join(root, MANIFEST), MANIFEST);
  const placed = STAMP.exec(manifest ?? "")?.[1];
  if (manifest !== undefined && !placed) {
    throw new UserError(
      `${MANIFEST} was not written by Baton, so it is left alone`,
      `Move it away, or set github.action in baton.yaml (to ./${PLACED_ACTION}, if it is Baton's action).`,
    );
  }
  if (placed && placed.localeCompare(VERSION, "en", { numeric: true }) > 0 && !missingActionFile(root))
    return new Map();
  const files: [string, string][] = [
    ["action.yml", `# Placed by \`baton compile\`, version ${VERSION}. Do not edit.\n${packaged("action.yml")}`],
    ...BUILT.map((name): [string, string] => [name, packaged(name)]),
    [LICENSES, packaged(LICENSES)],
    [".gitignore", "# Many repositories ignore dist/, and the action cannot run without it.\n!*\n"],
    [".gitattributes", "dist/** linguist-generated -diff -text\n"],
  ];
  const holds = (path: string, text: string) => existsSync(path) && readFileSync(path, "utf8") === text;
  const due = files.filter(([name, text]) => !holds(join(root, PLACED_ACTION, name), text));
  return new Map(due.map(([name, text]) => [`${PLACED_ACTION}/${name}`, text]));
}

function packaged(name: string): string {
  const path = join(packageRoot(), name);
  if (existsSync(path)) return readFileSync(path, "utf8");
  throw new UserError(
    `this copy of Baton has no ${name} to place in ${PLACED_ACTION}`,
    "Install Baton again, or run `npm run bundle` in its source, or set github.action in baton.yaml.",
  );
}
