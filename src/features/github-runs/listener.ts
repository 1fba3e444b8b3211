// `mode: command`: the listener. It records what a comment asks for, and leaves the work to the workflow's own jobs.

import { explanationOf, UserError } from "../../base/errors.js";
import { clip, code, fence, inline, markdownTable, sections } from "../../base/text/markdown.js";
import { upsertComment } from "../../clients/github/comments.js";
import { reactToComment } from "../../clients/github/reactions.js";
import { upsertReply } from "../../clients/github/reviews.js";
import { markOf } from "../../runtime/journal/marks.js";
import { compiledName } from "../../workflow/compile/wiring.js";
import type { Workflow } from "../../workflow/language/model.js";
import { suggest } from "../../workflow/language/suggest.js";
import { requireWorkflow } from "../../workflow/project/workflows.js";
import { loadCandidates } from "../../workflow/triggers/candidates.js";
import { commandsOf, readOrder } from "../../workflow/triggers/keyword.js";
import { inputsFromText, type Match, matchMessage } from "../../workflow/triggers/message.js";
import { admit, allowsOfCommand, Refused, type Starter } from "./access.js";
import { type Comment, decideByComment } from "./comment-decision.js";
import { dispatchRun } from "./dispatch.js";
import { senderOf } from "./event.js";
import { type JobContext, orWarn } from "./job.js";
import { firstMarks } from "./marks.js";
import type { ProjectContext } from "./project-context.js";
import { explainInComment, firstWord, parseSlash, type Slash, VERBS } from "./slash.js";
import { startShared, type Valid } from "./start.js";
import { announce } from "./status.js";

const MOST_PROPOSALS = 3;
const LONGEST_REFUSAL = 4000;

export async function answerComment(
  context: JobContext,
  openProjectContext: () => Promise<ProjectContext>,
): Promise<void> {
  const { eventName, payload, github } = context;
  const isOnLine = eventName === "pull_request_review_comment";
  const issue = (isOnLine ? payload.pull_request : payload.issue)?.number;
  if (!(isOnLine || eventName === "issue_comment") || !payload.comment || issue === undefined) {
    throw new UserError(`\`mode: command\` answers issue_comment and pull_request_review_comment, not ${eventName}`);
  }
  const slash = payload.action === "created" ? parseSlash(String(payload.comment.body ?? "")) : undefined;
  if (!slash) return context.log.info("The comment is not a command.");
  const { id, created_at } = payload.comment;
  const comment = { id, isOnLine, issue, user: senderOf(context), at: Date.parse(created_at) };
  const thread = payload.comment.in_reply_to_id ?? id;
  const reply = (body: string, key = `reply/${id}`) =>
    isOnLine
      ? upsertReply(github, { number: issue, thread, key, body, since: new Date(comment.at) })
      : upsertComment(github, { issue, key, body });
  try {
    const answer = await respond(await openProjectContext(), slash, comment);
    if (answer) await reply(answer);
  } catch (error) {
    await orWarn(context, "react to the comment", reactToComment(github, comment, "confused"));
    // One reply for each person on an issue, however often they are refused.
    await reply(
      sections(
        `Baton could not act on [that comment](${payload.comment.html_url}):`,
        fence(clip(explainInComment(error), LONGEST_REFUSAL)),
      ),
      error instanceof Refused ? `refused/${comment.user}` : undefined,
    );
    if (!(error instanceof UserError)) throw error;
    context.log.annotate("warning", explanationOf(error));
  }
}

/** Gives the reply, if there is one to make. */
async function respond(context: ProjectContext, slash: Slash, comment: Comment): Promise<string | undefined> {
  const { project, github } = context;
  const { candidates, broken: unreadable } =
    slash.kind === "run" ? { candidates: [], broken: [] } : loadCandidates(project, { listeningOnly: true });
  const workflows = candidates.map(({ workflow }) => workflow);
  const text = slash.kind === "command" || slash.kind === "message" ? slash.text : "";
  const matches = matchMessage(text, workflows);
  const named = matches[0]?.mode === "keyword" ? matches[0] : undefined;
  const chosen = candidates.find(({ workflow }) => workflow.name === named?.workflow);
  // The command of a workflow that does not load cannot be matched, but must not go unanswered.
  const [word] = firstWord(text);
  const broken = slash.kind === "command" && unreadable.find((entry) => project.read(entry)?.includes(word));
  if (slash.kind === "command" && !chosen && !broken) {
    context.log.info("No workflow has that command.");
    return undefined;
  }
  const acknowledge = () => orWarn(context, "react to the comment", reactToComment(github, comment, "eyes"));
  // Who may decide depends on the run.
  if (slash.kind === "run") return decideByComment(context, slash, comment, acknowledge);
  const starter = await admit(context, chosen ? allowsOfCommand(chosen.workflow, text) : []);
  await acknowledge();

  if (slash.kind === "mistake") throw new UserError(slash.problem);
  if (chosen && named) return start(context, chosen, named.text, starter);
  if (broken) requireWorkflow(project, broken);
  const unknown = readOrder(text)?.name;
  if (unknown) throw new UserError(`no valid workflow named ${unknown} runs on GitHub`, "Comment /baton to list them.");
  return slash.kind === "help" ? help(workflows) : proposal(text, matches, workflows);
}

async function start(context: ProjectContext, loaded: Valid, text: string, starter: Starter): Promise<undefined> {
  const { workflow } = loaded;
  const [first] = workflow.inputs;
  if (
    first?.required &&
    first.default === undefined &&
    text === "" &&
    !(first.name in context.project.settings.inputs)
  ) {
    throw new UserError(`${workflow.name} needs its input "${first.name}"`, "Write it after the command.");
  }
  // A review comment's own ref is its pull request's.
  const ref = context.payload.pull_request ? `refs/heads/${context.payload.repository?.default_branch}` : context.ref;
  const facts = firstMarks({ file: compiledName(workflow.name), ref, compiled: true }, { pending: true });
  const run = await startShared(context, loaded, {
    starter,
    isCommand: true,
    inputs: inputsFromText(workflow, text),
    facts,
  });
  context.log.setOutput("run", run.id);
  await announce(context, run);
  if (markOf(run, "github/pending")) await dispatchRun(context, run);
}

function commandOf(workflow: Workflow): string {
  return commandsOf(workflow)[0] ?? `/baton run workflow ${workflow.name}`;
}

/** A guess never starts anything. */
function proposal(text: string, matches: Match[], workflows: Workflow[]): string {
  const verb = suggest(firstWord(text)[0].replace(/[?？]$/, "?"), VERBS);
  if (verb) return `Nothing was done. Did you mean ${code(`/baton ${verb}`)}?`;
  const guesses = matches
    .slice(0, MOST_PROPOSALS)
    .flatMap((match) => workflows.find(({ name }) => name === match.workflow) ?? []);
  if (guesses.length === 0) return sections("No workflow fits that.", help(workflows));
  const line = (workflow: Workflow) =>
    `- ${code([commandOf(workflow), workflow.inputs.length > 0 ? text.slice(0, 200) : ""].join(" "))} ${inline(workflow.description)}`;
  return sections("Nothing was started. If one of these is what you meant, comment it:", guesses.map(line).join("\n"));
}

function help(workflows: Workflow[]): string {
  const rows = workflows.map((workflow) => [code(commandOf(workflow)), inline(workflow.description)]);
  return sections(
    rows.length > 0 && markdownTable(["Comment", "To start"], rows),
    `For a run: ${VERBS.map((verb) => code(`/baton ${verb}`)).join(", ")}. Add the run's id where there are several.`,
  );
}
