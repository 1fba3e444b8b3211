import { openProject } from "../../project/project.js";
import { table } from "../../report/table.js";
import { oneLine } from "../../report/text.js";
import { CUT_HISTORY, readHistory, whyNoVersions } from "../../versions/history.js";
import type { Handler } from "../define.js";
import { warn } from "../notes.js";

export const versions: Handler<object> = async ([name = ""]) => {
  const history = await readHistory(await openProject(), name);
  if (history.cut) warn(CUT_HISTORY);
  if (history.versions.length === 0) return { json: [], text: `${oneLine(whyNoVersions(history))}.` };
  const json = history.versions.map(({ version, commit, author, date, subject, path }) => ({
    version: version ?? null,
    commit,
    author,
    date,
    message: subject,
    path,
  }));
  return {
    json,
    text: table(json.map((one) => [oneLine(one.version ?? "-"), one.commit.slice(0, 7), oneLine(one.message)])),
  };
};
