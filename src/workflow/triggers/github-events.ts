// Every event that GitHub Actions has. Any other name is an outside event, which arrives as a `repository_dispatch`.

const EDITS = "created edited deleted";
const OF_ANY_ISSUE =
  "opened edited closed reopened assigned unassigned labeled unlabeled locked unlocked milestoned demilestoned";

/** Those that start workflows, with their activity types. An event with none takes any. */
export const GITHUB_EVENTS = new Map<string, string[]>(
  Object.entries({
    branch_protection_rule: EDITS,
    create: "",
    delete: "",
    deployment: "",
    deployment_status: "",
    discussion: `${EDITS} transferred pinned unpinned labeled unlabeled locked unlocked category_changed answered unanswered`,
    discussion_comment: EDITS,
    fork: "",
    gollum: "",
    issues: `${OF_ANY_ISSUE} deleted transferred pinned unpinned typed untyped`,
    merge_group: "checks_requested",
    milestone: `${EDITS} opened closed`,
    page_build: "",
    public: "",
    pull_request: `${OF_ANY_ISSUE} synchronize converted_to_draft ready_for_review review_requested
      review_request_removed auto_merge_enabled auto_merge_disabled enqueued dequeued`,
    pull_request_review: "submitted edited dismissed",
    pull_request_review_comment: EDITS,
    push: "",
    registry_package: "published updated",
    release: `${EDITS} published unpublished prereleased released`,
    repository_dispatch: "",
    watch: "started",
    workflow_run: "completed requested in_progress",
  }).map(([event, types]) => [event, types.match(/\w+/g) ?? []]),
);

const FOR_CHECKS = "It does not say whether a fork's code is behind it. Use workflow_run.";
const FOR_COMMENTS = 'Use a slash command: trigger: "/name".';
const FOR_PROJECTS = "GitHub has retired classic projects. Use issues or label.";

/** The rest, each with the reason and what to use instead. */
export const REFUSED_EVENTS = new Map([
  ["check_run", FOR_CHECKS],
  ["check_suite", FOR_CHECKS],
  ["image_version", "Send a repository_dispatch from an Actions workflow of your own."],
  ["issue_comment", FOR_COMMENTS],
  ["project", FOR_PROJECTS],
  ["project_card", FOR_PROJECTS],
  ["project_column", FOR_PROJECTS],
  ["pull_request_comment", FOR_COMMENTS],
  ["pull_request_target", "It gives a fork's pull request the repository's secrets. Use pull_request."],
  ["schedule", 'Use "type: cron" and a schedule.'],
  ["status", FOR_CHECKS],
  ["workflow_call", 'Call it from a step of another workflow, with "uses:".'],
  ["workflow_dispatch", 'Every workflow has the "Run workflow" form. Use "type: manual".'],
]);
