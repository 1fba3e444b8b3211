import { UserError } from "../base/errors.js";
import { openRepository } from "../clients/git/repository.js";
import { artifactUploader } from "../clients/github/artifacts.js";
import type { JobContext } from "../features/github-runs/job.js";
import type { ProjectContext } from "../features/github-runs/project-context.js";
import { openProject } from "../workflow/project/project.js";
import { setUpBubblewrap } from "./bubblewrap.js";
import { grantedVariables, jobEnvironment } from "./environment.js";
import { installClis } from "./install.js";

/** Call it before a run's work is checked out: the settings must be those of the commit that GitHub started. */
export async function openProjectContext(context: JobContext): Promise<ProjectContext> {
  const project = await openProject(context.root);
  const repo = await openRepository(project.root, context.git.env).catch((cause: unknown) => {
    throw new UserError("the repository is not checked out", "Put actions/checkout before Baton's step.", { cause });
  });
  const artifacts = { github: context.github, upload: artifactUploader(process.env) };
  return {
    ...context,
    project,
    environment: { repo, settings: project.settings, artifacts, ...jobEnvironment(context, project) },
    machine: {
      installClis,
      setUpBubblewrap,
      grantedVariables: (frame) => grantedVariables(context, frame),
      catchCancellation,
    },
  };
}

/** A cancelled job gets SIGINT, and SIGTERM 7.5 seconds later: time enough to stop the steps and push. */
function catchCancellation(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => controller.abort());
  return controller.signal;
}
