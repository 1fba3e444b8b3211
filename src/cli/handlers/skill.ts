import { statSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { count } from "../../base/text/amounts.js";
import { oneLine } from "../../base/text/plain.js";
import { exportedSkill, staleInExport } from "../../features/setup/skill.js";
import { VERSION } from "../../generated/version.js";
import { writeChanges } from "../../workflow/compile/project.js";
import type { Handler } from "../define.js";

export const exportSkill: Handler<object> = ([given = ""]) => {
  const folder = resolve(given);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UserError(`${given} is not a folder`);
  const files = exportedSkill();
  const stale = staleInExport(folder, files).map((path): [string, null] => [path, null]);
  writeChanges(folder, new Map([...stale, ...files]));
  return {
    json: { folder, version: VERSION, files: [...files.keys()] },
    text: `Wrote Baton ${VERSION} to ${oneLine(folder)} as a skill of ${count(files.size, "file")}.`,
  };
};
