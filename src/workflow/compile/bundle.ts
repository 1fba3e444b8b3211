// The copy of the action that a repository holds when baton.yaml names no `github.action`.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { VERSION } from "../../generated/version.js";
import { readTextIfPresent } from "../project/files.js";
import { packageRoot } from "../project/package-root.js";
import { type Fault, PLACED_ACTION, RECOMPILE } from "./wiring.js";

const MANIFEST = `${PLACED_ACTION}/action.yml`;
const BUILT = ["dist/action/index.js", "dist/action/package.json"];
/** The files that decide what a job runs. */
export const RUN_FILES = ["action.yml", ...BUILT];
/** The notices of the libraries in the bundle, which must go wherever it is copied. */
const LICENSES = "dist/action/licenses.txt";
const STAMP = /^# Placed by `baton compile`, version (\S+)\. .*\r?\n/;
/** The digest of each earlier release's action as placed, so that an upgrade of the CLI fails no check. */
const RELEASED = ["253ddec8ab1423e824ddc64f8a74cc38019aa3c8cf0793218ce6db89ade66b5d"];

/** Of the action that the repository holds, or else of the one that it is about to be given. */
export function actionDigest(root: string): string {
  if (missingFile(root)) return packagedDigest();
  return digestOf(RUN_FILES.map((name) => readFileSync(join(root, PLACED_ACTION, name))));
}

/** The placed action must be, byte for byte, this Baton's or an earlier release's. */
export function actionFault(root: string): Fault | undefined {
  const lacking = missingFile(root);
  if (lacking)
    return { path: lacking, message: `${lacking} is missing: the action has not been placed`, fix: RECOMPILE };
  const found = actionDigest(root);
  if (RELEASED.includes(found) || found === packagedDigest()) return undefined;
  const version = placedVersion(root);
  if (isNewer(version)) {
    const message = `${PLACED_ACTION} says that it is Baton ${version}, which this Baton cannot verify`;
    return {
      path: MANIFEST,
      message,
      fix: `Upgrade Baton. If there is no ${version}, delete that folder. ${RECOMPILE}`,
    };
  }
  const message = `${PLACED_ACTION} is not the action that Baton placed: its bytes have changed`;
  return { path: MANIFEST, message, fix: `Find out who changed it. ${RECOMPILE}` };
}

/** The files to write so that the repository holds this Baton's action. A newer one is left as it is. */
export function actionFiles(root: string): Map<string, string> {
  const placed = placedVersion(root);
  if (!placed && existsSync(join(root, MANIFEST))) {
    throw new UserError(
      `${MANIFEST} was not written by Baton, so it is left alone`,
      `Move it away, or set github.action in baton.yaml (to ./${PLACED_ACTION}, if it is Baton's action).`,
    );
  }
  if (isNewer(placed) && !missingFile(root)) return new Map();
  const files: [string, string][] = [
    ...[...RUN_FILES, LICENSES].map((name): [string, string] => [name, asPlaced(name)]),
    [".gitignore", "# Many repositories ignore dist/, and the action cannot run without it.\n!*\n"],
    [".gitattributes", "dist/** linguist-generated -diff -text\n"],
  ];
  const holds = (path: string, text: string) => existsSync(path) && readFileSync(path, "utf8") === text;
  const due = files.filter(([name, text]) => !holds(join(root, PLACED_ACTION, name), text));
  return new Map(due.map(([name, text]) => [`${PLACED_ACTION}/${name}`, text]));
}

function missingFile(root: string): string | undefined {
  return RUN_FILES.map((name) => `${PLACED_ACTION}/${name}`).find((path) => !existsSync(join(root, path)));
}

export function placedVersion(root: string): string | undefined {
  return STAMP.exec(readTextIfPresent(join(root, MANIFEST), MANIFEST) ?? "")?.[1];
}

function isNewer(version: string | undefined): boolean {
  return version !== undefined && version.localeCompare(VERSION, "en", { numeric: true }) > 0;
}

/** As the check's own shell step makes it. A checkout on Windows may have added carriage returns. */
function digestOf(files: Buffer[]): string {
  return createHash("sha256")
    .update(Buffer.concat(files).toString("latin1").replaceAll("\r", ""), "latin1")
    .digest("hex");
}

function packagedDigest(): string {
  return digestOf(RUN_FILES.map((name) => Buffer.from(asPlaced(name))));
}

function asPlaced(name: string): string {
  if (name !== "action.yml") return packaged(name);
  // In a job, the package is the placed action itself.
  return `# Placed by \`baton compile\`, version ${VERSION}. Do not edit.\n${packaged(name).replace(STAMP, "")}`;
}

function packaged(name: string): string {
  const path = join(packageRoot(), name);
  if (existsSync(path)) return readFileSync(path, "utf8");
  throw new UserError(
    `this copy of Baton has no ${name} to place in ${PLACED_ACTION}`,
    "Install Baton again, or run `npm run bundle` in its source, or set github.action in baton.yaml.",
  );
}
