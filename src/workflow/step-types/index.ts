// Every type of step, and the questions that the rest of Baton asks of them.
import type { Action, ActionOf, Step } from "../language/model.js";
import { command } from "./command.js";
import { type CommentAction, comment } from "./comment.js";
import type { Descriptor, Keys, Role } from "./descriptor.js";
import { approve, loop, mergeReviews, parallel, subWorkflow, userInput } from "./flow.js";
import type { GitHubDescriptor } from "./github.js";
import { type IssueAction, issue } from "./issue.js";
import { type LabelAction, label } from "./label.js";
import { agent, llm } from "./model.js";
import { type OpenPrAction, openPr } from "./open-pr.js";
import { type ReviewAction, review } from "./review.js";

export type GitHubAction = CommentAction | OpenPrAction | ReviewAction | IssueAction | LabelAction;
export type GitHubType = GitHubAction["type"];
export type StepType = Action["type"];

const GITHUB_TYPES = { comment, open_pr: openPr, review, issue, label };

const DESCRIPTORS = {
  terminal: command,
  gate: command,
  llm,
  agent,
  ...GITHUB_TYPES,
  merge_reviews: mergeReviews,
  parallel,
  loop,
  workflow: subWorkflow,
  approve,
  user_input: userInput,
} satisfies { [T in StepType]: Descriptor<ActionOf<T>> };

export const STEP_TYPES = Object.keys(DESCRIPTORS) as StepType[];

/** The roles of the steps that do something outside the run's journal. A fallback has one of them. */
export const ACTING_ROLES = ["command", "model", "github"] as const;

export function descriptorOf({ type }: { type: StepType }): Descriptor<Action> {
  return DESCRIPTORS[type];
}

export function githubDescriptorOf({ type }: { type: GitHubType }): GitHubDescriptor<GitHubAction, Keys> {
  return GITHUB_TYPES[type];
}

export function hasRole(action: { type: StepType }, ...roles: Role[]): boolean {
  return roles.includes(descriptorOf(action).role);
}

export function isGitHubType(type: string): type is GitHubType {
  return Object.hasOwn(GITHUB_TYPES, type);
}

export function isGitHubAction(action: { type: string }): action is GitHubAction {
  return isGitHubType(action.type);
}

export function typesWith(...roles: Role[]): StepType[] {
  return STEP_TYPES.filter((type) => hasRole({ type }, ...roles));
}

/** All that a step itself may do: its action, then its fallbacks. */
export function actionsOf(step: Step): Action[] {
  return [step.action, ...step.fallbacks];
}

/** Judged by the step's own toolsets. A persona can only narrow them. */
export function isWritingAgent(action: Action): boolean {
  return hasRole(action, "model") && descriptorOf(action).writes(action);
}

export function needsWorktree(action: Action): boolean {
  return descriptorOf(action).needsWorktree(action);
}

type Known = (typeof DESCRIPTORS)[StepType];
type Intersection<U> = (U extends unknown ? (member: U) => void : never) extends (all: infer I) => void ? I : never;
type KeysWith<R extends Role, D = Known> = D extends { role: R; keys: infer K } ? K : never;

/** The keys of the types with these roles, each marked with every type that takes it. */
export function keysWith<R extends Role>(...roles: R[]): Intersection<KeysWith<R>> {
  const entries = typesWith(...roles)
    .flatMap((type) => Object.entries(descriptorOf({ type }).keys))
    .map(([name, key]) => [name, { ...key, only: STEP_TYPES.filter((type) => name in DESCRIPTORS[type].keys) }]);
  return Object.fromEntries(entries);
}
