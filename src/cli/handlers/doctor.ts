import { UserError } from "../../base/errors.js";
import { count } from "../../base/text/amounts.js";
import { oneLine } from "../../base/text/plain.js";
import { style } from "../../base/text/style.js";
import { table } from "../../base/text/table.js";
import { gitVersion, repositoryProblem } from "../../clients/git/facts.js";
import { Git } from "../../clients/git/git.js";
import { githubChecks } from "../../features/setup/doctor.js";
import { backendChecks, type Check, teamChecks } from "../../runtime/backends/doctor.js";
import { sandboxChecks } from "../../runtime/sandbox/doctor.js";
import { checkProject } from "../../workflow/project/check.js";
import { locateProject, type Project } from "../../workflow/project/project.js";
import { during } from "../activity.js";
import { EXIT, type Handler } from "../define.js";

interface Options {
  ask?: boolean;
}

const OLDEST_GIT = "2.38";

const CHECKS: ((project: Project, options: Options) => Check[] | Promise<Check[]>)[] = [
  gitChecks,
  (project) => sandboxChecks(project, process.env),
  (project, { ask = false }) => backendChecks(project, process.env, ask),
  teamChecks,
  githubChecks,
];

export const doctor: Handler<Options> = async (_args, options) => {
  const checks = await examine(options);
  const ok = !checks.some(({ status }) => status === "error");
  return { json: { ok, checks }, text: render(checks), exitCode: ok ? EXIT.done : EXIT.failed };
};

/** Only what needs attention. */
export function verdictText(checks: Check[]): string {
  const open = checks.filter(({ status }) => status !== "ok");
  return `baton doctor:${open.length > 0 ? "\n" : " "}${render(open)}`;
}

export async function examine(options: Options): Promise<Check[]> {
  const { project, file, diagnostics } = checkProject(locateProject());
  const settings = diagnostics.map(
    ({ severity, line, message, fix }): Check => ({
      area: "settings",
      name: `${file}:${line}`,
      status: severity,
      message,
      fix,
    }),
  );
  const found = await during("Checking", () =>
    Promise.all(CHECKS.map((check) => orFailure(() => check(project, options)))),
  );
  return [...settings, ...found.flat()];
}

/** A check that cannot be made must not hide the others. */
async function orFailure(check: () => Check[] | Promise<Check[]>): Promise<Check[]> {
  try {
    return await check();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [{ area: "set-up", name: "not checked", status: "error", message: error.message, fix: error.hint }];
  }
}

async function gitChecks({ root }: Project): Promise<Check[]> {
  const git = new Git(root);
  const version = await gitVersion(git);
  const isOld = version.localeCompare(OLDEST_GIT, "en", { numeric: true }) < 0;
  const problem = await repositoryProblem(git);
  const area = "git";
  return [
    isOld
      ? { area, name: "version", status: "error", message: version, fix: `Install git ${OLDEST_GIT} or later.` }
      : { area, name: "version", status: "ok", message: version },
    problem === undefined
      ? { area, name: "repository", status: "ok", message: root }
      : {
          area,
          name: "repository",
          status: "error",
          message: oneLine(problem),
          fix: "Runs are kept in git: run `git init`.",
        },
  ];
}

function render(checks: Check[]): string {
  const marks = { ok: style.green("✓"), warning: style.yellow("!"), error: style.red("✗") };
  const sections = [...new Set(checks.map(({ area }) => area))].map((area) => {
    const rows = checks
      .filter((check) => check.area === area)
      .flatMap(({ status, name, message, fix }) => [
        [`  ${marks[status]} ${oneLine(name)}`, oneLine(message)],
        ...(fix ? [["", oneLine(fix)]] : []),
      ]);
    return `${style.bold(area)}\n${table(rows)}`;
  });
  const tally = (["error", "warning"] as const).flatMap((kind) => {
    const amount = checks.filter(({ status }) => status === kind).length;
    return amount > 0 ? count(amount, kind) : [];
  });
  return [...sections, tally.join(", ") || "All is well."].join("\n\n");
}
