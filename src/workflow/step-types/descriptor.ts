// What the rest of Baton knows of a type of step. No field is optional, so a new type has to answer every question.
import type { Key } from "../language/keys/shape.js";
import type { Permissions, Reference } from "../language/model.js";

/**
 * Something that one step holds. `variable` is a `{{env.X}}` that it reads, `post` a kind of write to GitHub, and `path`
 * a protected path that it may push.
 */
export interface Grant {
  kind:
    | "unconfined"
    | "secret"
    | "environment"
    | "permission"
    | "host"
    | "mount"
    | "path"
    | "toolset"
    | "mcp"
    | "memory"
    | "variable"
    | "runner"
    | "post"
    | "notify";
  name: string;
}

/**
 * How a step gets its result: from bash, from a model, by a write to GitHub that Baton makes, by computing on earlier
 * results, from the steps inside it, or from a person.
 */
export type Role = "command" | "model" | "github" | "compute" | "container" | "wait";

export type Keys = Record<string, Key>;

/** `A` is the type's part of the workflow model. */
export interface Descriptor<A> {
  role: Role;
  /** The keys that it takes beside those of every step. Types that share a key's name share the key. */
  keys: Keys;
  /** What its templates read. */
  references(action: A): Reference[];
  /** What the job's token must allow for Baton to do the step. */
  permissions: Permissions;
  /** What a plan and a pull request's changes in power list for it. */
  powers(action: A): Grant[];
  /** Whether it may change files in the workspace. Steps inside it answer for themselves. */
  writes(action: A): boolean;
  /** Whether its run gets a worktree, to keep the run's work apart from a person's. */
  needsWorktree(action: A): boolean;
}
