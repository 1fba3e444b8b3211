// A `review` step: posts review issues on a pull request, each once.
import { z } from "zod";
import { messageOf } from "../../base/errors.js";
import { mapStrings } from "../../base/secrets/masks.js";
import { count } from "../../base/text/amounts.js";
import { code, inline, sections } from "../../base/text/markdown.js";
import { readStatus } from "../../clients/git/checkout.js";
import { workspaceGit } from "../../clients/git/guarded.js";
import { blobsIn } from "../../clients/git/history-files.js";
import { buildTree } from "../../clients/git/trees.js";
import type { GitHub } from "../../clients/github/client.js";
import { isOurs, marked, noteIn, withoutMarker } from "../../clients/github/comments.js";
import { GitHubError } from "../../clients/github/errors.js";
import { lookUpPull } from "../../clients/github/pulls.js";
import {
  filesOf,
  ourReviews,
  postReview,
  resolveThread,
  reviewKey,
  threadsOn,
  updateReview,
} from "../../clients/github/reviews.js";
import type { MergeWork } from "../../engine/task.js";
import type { Run } from "../journal/run.js";
import { workSoFar } from "../workspace/work-tree.js";
import { failure } from "./context.js";
import type { GitHubPerformer } from "./github-link.js";
import { pullOf } from "./github-subject.js";
import { issuesOf } from "./merge-reviews.js";
import { compareWithEarlier, type Hunks, hunksOf, type OurThread, placeIssues } from "./post-review-plan.js";
import { levelIn, listedText } from "./post-review-text.js";
import type { ReviewIssue } from "./review.js";

/** Hidden in a thread's first comment: the id of its file as the reviewers saw it. */
const threadNote = z.object({ blob: z.string() });
const LATER = "\n\n---\n\n";

export const postIssuesAsReview: GitHubPerformer<"review"> = async ({ work }, context, link, run) => {
  const number = pullOf(run, "review");
  const { issues, silent } = read(work.reviews ?? [], context.cwd, link.redact);
  const unanswered = `no readable review came from ${silent.join(", ") || "any step"}`;
  if (issues.length === 0 && (silent.length > 0 || !work.reviews?.length)) return failure(unanswered, false);

  const github = await link.github();
  const { name } = run.state.workflow;
  const key = reviewKey(name);
  const seen = await workSoFar(run);
  const blobs = await blobsSeen(run, seen.tree);
  const earlier = await ourReviews(github, number, name);
  const threads = await ourThreads(github, number, key, blobs);
  const compared = compareWithEarlier(
    issues,
    threads,
    earlier.map(({ body }) => body),
  );
  const { fresh, overlooked } = compared;
  const mended = silent.length > 0 ? [] : compared.fixed;
  const paths = [...mended.map(({ path }) => path), ...fresh.flatMap(({ file, line }) => (line && file) || [])];
  const { hunks, differing } = await filesAsSeen(github, number, paths, blobs);
  // A fix that was never pushed has mended nothing.
  const fixed = mended.filter(({ path }) => !differing.has(path));
  const open = compared.open + mended.length - fixed.length;
  const tally = [
    fresh.length > 0 ? count(fresh.length, "new issue") : earlier.length > 0 ? "no new issue" : "no issue found",
    open > 0 && `${open} still open`,
    fixed.length > 0 && `${fixed.length} fixed`,
  ];
  const headline = sections(
    `${inline(name)} reviewed ${code(seen.head.slice(0, 7))}: ${tally.filter(Boolean).join(", ")}.`,
    silent.length > 0 && `**This review is incomplete**: ${inline(unanswered)}.`,
  );
  const last = earlier.at(-1);
  // A commit that was reviewed only in part must be read again.
  const note = { commit: silent.length > 0 ? last?.commit : seen.head };

  const post = async (hunks: Map<string, Hunks>, commit: string) => {
    const placed = placeIssues(fresh, hunks);
    const comments = placed.inline.map((comment) => ({
      ...comment,
      body: marked(key, comment.body, { blob: blobs.get(comment.path) }),
    }));
    const body = marked(key, sections(headline, placed.listed.map(listedText).join("\n")), note);
    const find = async () => (await ourReviews(github, number, name))[earlier.length];
    return postReview(github, { number, commit, body, comments }, find);
  };
  let url = last?.url ?? "";
  if (last && fresh.length === 0) {
    // Nobody is notified of an edit, and there is nothing new to tell them.
    const [before = ""] = withoutMarker(last.body).split(LATER);
    const isRepeat = last.commit === note.commit && silent.length === 0;
    if (!isRepeat) await updateReview(github, number, last.id, marked(key, before + LATER + headline, note));
  } else {
    const { sha } = await lookUpPull(github, number);
    ({ url } = await post(hunks, sha).catch((error: unknown) => {
      if (!(error instanceof GitHubError) || error.status !== 422 || hunks.size === 0) throw error;
      context.note(`The issues are in the review's body, since GitHub refused their lines: ${error.message}`);
      return post(new Map(), sha);
    }));
  }
  for (const thread of fixed) {
    await resolveThread(github, thread).catch((error: unknown) =>
      context.note(`Could not resolve the thread on ${thread.path}: ${messageOf(error)}`),
    );
  }

  const { fail_on } = work.values;
  const isSerious = (level?: string) => level === "blocker" || level === fail_on;
  const standing = overlooked.filter(({ first }) => isSerious(levelIn(first.body))).length;
  const serious = standing + issues.filter(({ blocker, severity }) => blocker || isSerious(severity)).length;
  const outcome = { output: url, data: { url, new: fresh.length, open, fixed: fixed.length } };
  if (silent.length > 0) return { ...failure(unanswered, false), ...outcome };
  if (fail_on === "never" || serious === 0) return outcome;
  const advice = standing > 0 ? ". An earlier thread counts until its file changes or you resolve it" : "";
  return { ...failure(`the review has ${count(serious, "issue")} at or above ${fail_on}${advice}`, false), ...outcome };
};

/** Masked, and with each file named as GitHub names it. */
function read(reviews: MergeWork["reviews"], workspace: string, redact: (text: string) => string) {
  const { issues, silent } = issuesOf(reviews);
  const cleaned = issues.map((issue): ReviewIssue => {
    const file = issue.file?.replace(`${workspace}/`, "").replace(/^\.\//, "");
    return mapStrings({ ...issue, ...(file && { file }) }, redact);
  });
  return { issues: cleaned, silent };
}

/** The reviewers also read a person's uncommitted edits, which are no part of the run's `tree`. */
async function blobsSeen({ environment: { repo }, workspace }: Run, tree: string) {
  const git = await workspaceGit(repo, workspace);
  const { changed, submodules } = await readStatus(git);
  return blobsIn(repo.git, await buildTree(git, tree, changed, submodules));
}

async function ourThreads(github: GitHub, number: number, key: string, blobs: Map<string, string>) {
  const ours: OurThread[] = [];
  for await (const thread of threadsOn(github, number)) {
    const note = (await isOurs(github.api, thread.first, key)) && noteIn(thread.first.body, threadNote);
    if (note) ours.push({ ...thread, replies: [], isChanged: note.blob !== blobs.get(thread.path) });
  }
  return ours;
}

/** Line numbers and fixes hold only in a file that the pull request has as the reviewers saw it. */
async function filesAsSeen(github: GitHub, number: number, paths: string[], blobs: Map<string, string>) {
  const wanted = new Set(paths);
  const hunks = new Map<string, Hunks>();
  const differing = new Set<string>();
  for await (const { filename, status, sha, patch } of wanted.size > 0 ? filesOf(github, number) : []) {
    if (!wanted.delete(filename)) continue;
    if (sha === blobs.get(filename)) hunks.set(filename, hunksOf(patch));
    else if (status !== "removed") differing.add(filename);
    if (wanted.size === 0) break;
  }
  return { hunks, differing };
}
