// A decision as the page sends it.
import { z } from "zod";
import { nextCommand, UserError } from "../../base/errors.js";
import type { Run } from "../../runtime/journal/run.js";
import { parseJson } from "../../workflow/language/values.js";
import { turnOf } from "./calls.js";
import type { Order, OrderReply } from "./model.js";
import { RUN_NAME } from "./watcher.js";

/** Resolves once the decision is recorded or refused. `onTrouble` hears of an error in the run after that. */
export type Decide = (order: Order, onTrouble: (run: string, error: string) => void) => Promise<OrderReply>;

const text = z.string();
const common = { run: text.regex(RUN_NAME), text: text.optional() };

/** Each names the wait that it answers, or else the turn that the page showed. */
const schema: z.ZodType<Order> = z.union([
  z.strictObject({
    ...common,
    choice: z.enum(["approve", "revise", "reject", "answer", "resume", "skip", "force-pass", "reset-iteration"]),
    wait: text,
    acceptChanges: z.boolean().optional(),
  }),
  z.strictObject({ ...common, choice: z.enum(["resume", "adopt", "abort"]), turn: text }),
  z.strictObject({
    ...common,
    choice: z.enum(["steer", "redo", "fork"]),
    turn: text,
    step: text,
    model: text.min(1).optional(),
    backend: text.min(1).optional(),
  }),
]);

export function parseOrder(body: string): Order {
  const { data } = schema.safeParse(parseJson(body));
  if (!data) throw new UserError("that is no decision", "One names its run, its choice, and its wait or turn.");
  return data;
}

/** A wait's id is checked as the decision is recorded. */
export function requireFresh(run: Run, { turn }: Order): void {
  if (turn !== undefined && turn !== turnOf(run))
    throw new UserError("the run has moved on since the page showed that", nextCommand("See it", "status", run.id));
}
