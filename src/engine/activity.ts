// What a step does while it acts. `baton logs`, the terminal, a job's log and the dashboard all read these events.
//
// A result's `activity` stores them, one JSON object a line, and a reader passes over a line that it does not know.
// Import only types from this file, as from events.ts.
import { z } from "zod";

const text = z.string();

const activity = z.discriminatedUnion("kind", [
  /** A command, with its values filled in. */
  z.object({ kind: z.literal("command"), text }),
  /** Whole lines that a program printed, without the last line break. */
  z.object({ kind: z.literal("output"), text, stream: z.enum(["stdout", "stderr"]) }),
  /** A line that a program is still redrawing with `\r`. Whatever comes next replaces it. */
  z.object({ kind: z.literal("progress"), text }),
  /** What a model said. */
  z.object({ kind: z.literal("text"), text }),
  /** A tool call. `text` is its input. */
  z.object({ kind: z.literal("tool"), text, tool: text }),
  z.object({ kind: z.literal("result"), text }),
  /** `what` is a tool or a host. The sandbox's `text` is a whole sentence, with the key that would allow it. */
  z.object({ kind: z.literal("refused"), text, what: text.optional(), by: z.enum(["toolset", "sandbox"]) }),
  /** A request failed, and will be tried again. */
  z.object({ kind: z.literal("wait"), text, seconds: z.number().optional() }),
  z.object({ kind: z.literal("usage"), tokens: z.number().nullable(), cost: z.number().nullable() }),
  /** A remark of Baton's own, such as which back end was chosen. */
  z.object({ kind: z.literal("note"), text, topic: text }),
  /** Events are missing here, because there were too many. */
  z.object({ kind: z.literal("gap") }),
]);
export type Activity = z.infer<typeof activity>;

/** `at` is in epoch milliseconds. */
export const timedActivity = activity.and(z.object({ at: z.number().min(0).max(8.64e15) }));
export type TimedActivity = z.infer<typeof timedActivity>;
