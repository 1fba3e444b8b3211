import { dollars, duration, number, percent } from "../../base/text/amounts.js";
import { oneLine } from "../../base/text/plain.js";
import { fit, listing } from "../../base/text/table.js";
import { CUT_HISTORY, readVersions, whyNoVersions } from "../../features/versions/history.js";
import { metricsOf, runsByVersion } from "../../features/versions/metrics.js";
import { openProject } from "../../workflow/project/project.js";
import type { Handler } from "../define.js";
import { warn } from "../notes.js";

const HEADER = ["Version", "Commit", "Date", "Author", "Runs", "Success", "Time", "Tokens", "Cost", "Message"];
const SPARE = ["Tokens", "Time", "Cost", "Author", "Success", "Runs", "Date"];
const NAME_WIDTH = 20;

export const versions: Handler<object> = async ([name = ""]) => {
  const history = await readVersions(await openProject(), name);
  if (history.cut) warn(CUT_HISTORY);
  if (history.versions.length === 0) return { json: [], text: `${oneLine(whyNoVersions(history))}.` };
  const runs = await runsByVersion(history);
  const json = history.versions.map((one) => {
    const { version = null, commit, author, date, subject: message, path } = one;
    return { version, commit, author, date, message, path, ...metricsOf(runs.get(one)) };
  });
  const shown = (value: number | null, show: (value: number) => string) => (value === null ? "-" : show(value));
  const rows = json.map((one) => [
    fit(oneLine(one.version ?? "-"), NAME_WIDTH),
    one.commit.slice(0, 7),
    one.date.slice(0, 10),
    fit(oneLine(one.author), NAME_WIDTH),
    number(one.runs),
    shown(one.success_rate, percent),
    shown(one.seconds, duration),
    shown(one.tokens, number),
    shown(one.cost, dollars),
    oneLine(one.message),
  ]);
  return { json, text: listing(HEADER, rows, SPARE) };
};
