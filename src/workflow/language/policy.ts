// What happens when a step fails, with the workflow's defaults applied.
import { hasRole } from "../step-types/index.js";
import type { Document } from "./document.js";
import type { RawWorkflow } from "./keys/workflow.js";
import type { Action, OnFail, Retry, Step } from "./model.js";
import { isStandIn, loopAround, type StepNode } from "./outline.js";
import { given } from "./resources.js";
import { quoted } from "./source.js";
import { isModelAction, stepsInside, walk } from "./tree.js";

type RawRetry = NonNullable<RawWorkflow["retry"]>;

const ACTING_TIMEOUT = 1800;
const GATE_ATTEMPTS = 3;
const RETRY_DELAY = 1;

export function checkRetry(document: Document, retry: RawRetry | undefined): void {
  if (retry?.max === undefined || retry.max_attempts === undefined) return;
  const fix = "Keep one. max_attempts counts the first try, and max does not.";
  document.source.error(document.keyAt(retry, "max"), "duplicate-key", "max and max_attempts set the same thing", fix);
}

export function policyOf(
  document: Document<RawWorkflow>,
  node: StepNode,
  action: Action,
): Pick<Step, "timeout" | "onTimeout" | "retry" | "onFail"> {
  const { raw } = node;
  const waits = hasRole(action, "wait");
  const acts = !hasRole(action, "wait", "container");
  if (node.type) checkPolicy(document, node, action, waits);
  if (raw.on_timeout && !acts) document.require(raw, "timeout", "on_timeout", 'Add "timeout: 1h", or another time.');

  const inLoop = action.type === "gate" && loopAround(node) !== undefined;
  // A group fails when a child's own policy says so. Skipping it by default would skip the gates inside.
  const usual = acts ? (document.value.error_handling?.on_step_fail ?? "abort") : "abort";
  const policy = raw.on_fail ?? (inLoop ? "retry" : action.type === "gate" && usual === "skip" ? "abort" : usual);
  const onFail: OnFail = policy !== "retry" ? policy : inLoop ? "next_round" : "abort";

  const shared = isModelAction(action) ? document.value.retry : undefined;
  const retry = retryOf(raw.retry, shared, policy === "retry" && !inLoop ? GATE_ATTEMPTS : undefined);
  return { timeout: raw.timeout ?? (acts ? ACTING_TIMEOUT : undefined), onTimeout: raw.on_timeout, retry, onFail };
}

function retryOf(own: RawRetry = {}, shared: RawRetry = {}, otherwise?: number): Retry {
  const attempts = ({ max_attempts, max }: RawRetry) => max_attempts ?? (max === undefined ? undefined : max + 1);
  const timeoutModel = (own.on_timeout ?? shared.on_timeout)?.replace(/^[^:]*:/, "").trim();
  return given({
    // A model to switch to is of no use without a second try.
    maxAttempts: attempts(own) ?? attempts(shared) ?? otherwise ?? (timeoutModel ? 2 : 1),
    delay: own.delay ?? shared.delay ?? RETRY_DELAY,
    backoff: own.backoff ?? shared.backoff,
    timeoutModel,
  });
}

function checkPolicy(document: Document<RawWorkflow>, node: StepNode, action: Action, waits: boolean): void {
  const { raw, id } = node;
  const refuse = (name: string, code: string, message: string, fix: string) =>
    document.source.error(document.at(raw, name), code, message, fix);
  checkRetry(document, raw.retry);
  if (raw.run_if && isStandIn(node)) {
    refuse(
      "run_if",
      "misplaced-key",
      `${quoted(id)} is a stand-in, so it runs only when its step fails`,
      "Remove run_if.",
    );
  }
  if (raw.retry?.on_timeout && !isModelAction(action)) {
    refuse("retry", "misplaced-key", "only a model step can switch model", "Remove on_timeout from this retry.");
  }

  if (waits) {
    const mayTimeOutTo = action.type === "user_input" ? ["abort", "skip"] : ["abort"];
    const code = action.type === "approve" ? "approval-bypass" : "misplaced-key";
    const message = (policy: string) => `only a person can end the wait of ${quoted(id)}, so ${policy} does not apply`;
    if (raw.on_fail && raw.on_fail !== "abort")
      refuse("on_fail", code, message(`on_fail: ${raw.on_fail}`), "Remove it.");
    if (raw.on_timeout && !mayTimeOutTo.includes(raw.on_timeout)) {
      refuse("on_timeout", code, message(`on_timeout: ${raw.on_timeout}`), `Use ${mayTimeOutTo.join(" or ")}.`);
    }
    if (node.standIn) refuse("id", code, message("a stand-in"), "Remove it from error_handling.fallback.");
    return;
  }

  if ((raw.on_fail === "retry" || raw.on_fail === "notify") && action.type !== "gate") {
    const fix = raw.on_fail === "retry" ? 'Use "retry: {max_attempts: 3}"' : 'Use "on_fail: pause"';
    refuse("on_fail", "misplaced-key", `on_fail: ${raw.on_fail} is only for gates`, `${fix}, or "type: gate".`);
  }
  const waysPast = Object.entries({
    on_fail: raw.on_fail === "skip" && "on_fail: skip",
    on_timeout: raw.on_timeout === "skip" && "on_timeout: skip",
    fallbacks: raw.fallbacks !== undefined && "a fallback",
    degrade: raw.degrade !== undefined && "degrade",
    id: node.standIn !== undefined && "a stand-in",
  }).filter(([, way]) => way);
  if (waysPast.length === 0) return;
  const approval = [...walk(stepsInside(action))].find(({ step }) => step.action.type === "approve")?.step;
  for (const [name, way] of approval ? waysPast : []) {
    const message = `${way} would take the run past the approval ${quoted(approval?.id ?? "")} inside ${quoted(id)}`;
    refuse(name, "approval-bypass", message, "Put it on the steps inside, or move the approval out.");
  }
}
