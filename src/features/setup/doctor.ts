// Whether a repository is ready to run its workflows on GitHub.

import { UserError } from "../../base/errors.js";
import { count } from "../../base/text/amounts.js";
import { type GitHub, repositoryUrl } from "../../clients/github/client.js";
import { environmentState } from "../../clients/github/environments.js";
import { connectFromCheckout } from "../../clients/github/local.js";
import { actionsMayOpenPulls } from "../../clients/github/repository.js";
import type { Check } from "../../runtime/backends/doctor.js";
import { faultsOf, type Survey, survey, usesCompiledFiles } from "../../workflow/compile/project.js";
import type { Loaded } from "../../workflow/language/load.js";
import type { Workflow } from "../../workflow/language/model.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import type { Project } from "../../workflow/project/project.js";
import { environmentsOf, openerOfPulls, secretNeeds, unmetNeeds } from "./needs.js";

type Finding = Omit<Check, "area" | "name">;

export async function githubChecks(project: Project): Promise<Check[]> {
  const { settings } = project;
  if (!usesCompiledFiles(project)) {
    const fix = "Run `baton init` to run workflows on GitHub.";
    return attempt("compiled files", () => [{ status: "ok", message: "there are none", fix }]);
  }
  const found = survey(project);
  const workflows = found.workflows.flatMap(({ workflow }) => workflow ?? []);
  const compiled = await attempt("compiled files", () => compiledFiles(project, found));
  const remote = await attempt("repository", async () => {
    const github = await connectFromCheckout(project.root);
    const { data } = await github.api.rest.repos.get({ ...github.repo });
    const checks = await Promise.all([
      attempt("environments", () => environments(github, found.workflows, settings)),
      attempt("secrets", () => secrets(github, workflows, settings)),
      attempt("pull requests", () => openingPulls(github, workflows, settings)),
    ]);
    return [{ status: "ok", message: data.full_name }, ...checks.flat()];
  });
  return [...compiled, ...remote];
}

/** What cannot be looked at, for want of a token or of rights, is a warning: it may well be fine. */
async function attempt(name: string, look: () => Finding[] | Promise<Finding[]>): Promise<Check[]> {
  try {
    return (await look()).map((finding) => ({ area: "GitHub", name, ...finding }));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [{ area: "GitHub", name, status: "warning", message: `not checked: ${error.message}`, fix: error.hint }];
  }
}

function compiledFiles(project: Project, { workflows, files }: Survey): Finding[] {
  const broken = workflows
    .filter(({ workflow }) => !workflow)
    .map(({ entry }) => ({ message: `${entry} does not compile`, fix: "Run `baton compile` to see why." }));
  const faults = [...broken, ...faultsOf(project, files)];
  if (faults.length === 0) return [{ status: "ok", message: `${count(files.length, "file")}, up to date` }];
  return faults.map(({ message, fix }) => ({ status: "error", message, fix }));
}

function environments(github: GitHub, workflows: Loaded[], settings: Settings): Promise<Finding[]> {
  const fix =
    "Run `baton init --reviewer LOGIN` as an admin. It turns to comment approvals if your plan has no reviewers.";
  return Promise.all(
    environmentsOf(workflows, settings).map(async (name): Promise<Finding> => {
      const state = await environmentState(github, name);
      if (state === "reviewed") return { status: "ok", message: `${name} has required reviewers` };
      const fault = state === "missing" ? "does not exist" : "has no required reviewers";
      return { status: "error", message: `${name} ${fault}, so its gate stays shut`, fix };
    }),
  );
}

async function secrets(github: GitHub, workflows: Workflow[], settings: Settings): Promise<Finding[]> {
  const needs = secretNeeds(workflows, settings);
  if (needs.length === 0) return [];
  const unmet = await unmetNeeds(github, needs);
  if (unmet.length === 0) return [{ status: "ok", message: "all that the workflows name are set" }];
  const findings = unmet.map(
    ({ workflow, anyOf, environment }): Finding => ({
      status: "error",
      message: `${workflow} needs ${anyOf.join(" or ")}, which is not set`,
      fix: `Run \`gh secret set ${anyOf[0]}${environment ? ` --env ${JSON.stringify(environment)}` : ""}\`.`,
    }),
  );
  return [...new Map(findings.map((finding) => [finding.message, finding])).values()];
}

async function openingPulls(github: GitHub, workflows: Workflow[], settings: Settings): Promise<Finding[]> {
  const opener = openerOfPulls(workflows, settings);
  if (!opener) return [];
  if (await actionsMayOpenPulls(github)) return [{ status: "ok", message: "Actions may open them" }];
  const fix = `Turn on "Allow GitHub Actions to create and approve pull requests" at ${repositoryUrl(github)}/settings/actions.`;
  return [{ status: "error", message: `Actions may not open them, and ${opener.name} does`, fix }];
}
