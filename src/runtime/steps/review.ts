// The review issue format: how it is asked for, and how an answer is read.
import { saysToken } from "../../engine/verdict.js";
import { parseValue, splitBareValue, splitFences } from "../../workflow/language/embedded.js";
import type { Json } from "../../workflow/language/model.js";
import { asText, isRecord, parseJson } from "../../workflow/language/values.js";

/** Strictest first. */
export const SEVERITIES = ["blocker", "high", "medium", "low"] as const;
export type Severity = (typeof SEVERITIES)[number];

export type ReviewIssue = {
  issue_id: string;
  page_or_module: string;
  severity: Severity;
  tags: string[];
  suggested_fix: string;
  blocker: boolean;
  owner_role: string;
  source_reviewers: string[];
  summary?: string;
  file?: string;
  line?: number;
  end_line?: number;
  /** The code that replaces those lines. */
  suggestion?: string;
};

export type Review = { issues: ReviewIssue[] } | { fault: string };

const NO_LIST = "the answer holds no list of review issues (with nothing to report, the list is [])";
/** In capitals anywhere. In other letters only as a line's first words, since "bad input is rejected" is praise. */
const OBJECTIONS = [
  /\b(NOT.APPROVED|REJECTED|CHANGES.REQUESTED|REQUEST.CHANGES)\b/,
  /^[ #*_>]*((verdict|status|result)[ *_:]+)?(not approved|rejected|changes requested|request(ing)? changes)[*_]*(?! ?[a-z])/im,
];
const MENTIONS_ISSUE = /\b(severity|issue_id|blocker)["'*]*\s*:/i;

export function reviewFormat(reviewer: string): string {
  return `a JSON list of review issues, which is [] when there are none. Each issue has:
- issue_id: the id that it was given in the last round, or for a new one "${reviewer}-1", "${reviewer}-2" and so on
- page_or_module: where it is
- severity: blocker, high, medium or low
- blocker: true if the work must not go on until it is fixed
- summary: what is wrong, in one sentence
- suggested_fix: what to do
- tags: a list of words
- owner_role: who should fix it
- source_reviewers: ["${reviewer}"]
- file and line, where they apply, and end_line if it spans several
- suggestion: only where a few lines mend it, the exact code that replaces those whole lines, indentation included`;
}

/** Every issue in an answer. If any part that speaks of an issue cannot be read, the whole answer is a fault. */
export function readReview(answer: string): Review {
  const whole = parseJson(answer);
  if (whole !== undefined) return reviewFrom(whole);
  const fenced = splitFences(answer);
  const bare = splitBareValue(fenced.prose);
  const blocks = [...fenced.blocks.map(({ text }) => text), ...(bare ? [bare.block] : [])].filter(
    (block) => MENTIONS_ISSUE.test(block) || isEmptyReview(block),
  );
  if (MENTIONS_ISSUE.test((bare ?? fenced).prose)) {
    const value = parseValue(answer);
    return value === undefined ? { fault: "the issues are not valid JSON or YAML" } : reviewFrom(value);
  }
  const objects = OBJECTIONS.some((words) => words.test(answer));
  if (blocks.length === 0) return saysToken(answer, "APPROVED") && !objects ? { issues: [] } : { fault: NO_LIST };
  let issues: ReviewIssue[] = [];
  for (const block of blocks) {
    const value = parseValue(block);
    const review = value === undefined ? { fault: "the issues are not valid JSON or YAML" } : reviewFrom(value);
    if ("fault" in review) return review;
    issues = issues.concat(review.issues);
  }
  if (issues.length === 0 && objects) return { fault: "the answer rejects the work, and lists no issue" };
  return { issues };
}

function isEmptyReview(block: string): boolean {
  return /^(\[\]|issues:\[\]|\{"issues":\[\]\})$/.test(block.replace(/\s/g, ""));
}

/** Takes a list, `{issues: [...]}` or a single issue. */
export function reviewFrom(value: Json): Review {
  // Anything beside `issues`, such as an error or a verdict, might contradict an empty list.
  if (isRecord(value) && Array.isArray(value.issues) && value.issues.length === 0 && Object.keys(value).length > 1) {
    return { fault: "the answer has other fields beside an empty list of issues; give the list alone" };
  }
  const list = isRecord(value) ? (value.issues ?? ("severity" in value ? [value] : null)) : value;
  if (!Array.isArray(list)) return { fault: NO_LIST };
  const issues: ReviewIssue[] = [];
  for (const [index, item] of list.entries()) {
    const issue = readIssue(item);
    if (typeof issue === "string") return { fault: `issue ${index + 1} ${issue}` };
    issues.push(issue);
  }
  return { issues };
}

/** The issue with every field filled in, or what is wrong with it. */
function readIssue(item: Json): ReviewIssue | string {
  if (!isRecord(item)) return "is not an object";
  const text = (field: string) => asText(item[field] ?? null).trim();
  const list = (field: string) => [item[field] ?? []].flat().map(asText).filter(Boolean);
  const severity = SEVERITIES.find((known) => known === text("severity").toLowerCase());
  if (!severity) return `has severity "${text("severity").slice(0, 40)}", which is not one of ${SEVERITIES.join(", ")}`;
  const flag = text("blocker").toLowerCase();
  if (!["", "true", "false"].includes(flag)) return "has a `blocker` that is neither true nor false";
  if (!text("suggested_fix") && !text("summary")) return "has no suggested_fix";
  const line = Number.parseInt(text("line"), 10);
  // A suggestion for "10-12" must not replace line 10 alone.
  const end_line = Number.parseInt(text("end_line") || (/^\d+ ?[-–] ?(\d+)$/.exec(text("line"))?.[1] ?? ""), 10);
  const { suggestion } = item;
  return {
    issue_id: text("issue_id"),
    page_or_module: text("page_or_module") || text("file"),
    severity,
    tags: list("tags"),
    suggested_fix: text("suggested_fix"),
    blocker: severity === "blocker" || flag === "true",
    owner_role: text("owner_role"),
    source_reviewers: list("source_reviewers"),
    ...(text("summary") && { summary: text("summary") }),
    ...(text("file") && { file: text("file") }),
    ...(line > 0 && { line }),
    ...(line > 0 && end_line > line && { end_line }),
    ...(line > 0 && typeof suggestion === "string" && suggestion.trim() !== "" && { suggestion }),
  };
}
