// Which GitHub events start a workflow. `compile` subscribes to them, and the action asks again for the event it got.
import type { Trigger, Workflow } from "../language/model.js";

export type EventTrigger = Extract<Trigger, { type: "event" }>;

/** One GitHub event that a trigger listens to. */
export interface Subscription {
  trigger: EventTrigger;
  event: "pull_request" | "push" | "issues" | "release" | "repository_dispatch";
  /** The payload's `action`. Empty for a push, which has none. */
  types: string[];
}

interface Labelled {
  labels?: { name: string }[];
}

export interface EventPayload {
  action?: string;
  label?: { name: string };
  issue?: Labelled;
  pull_request?: Labelled;
}

export function subscriptionsOf(workflow: Workflow): Subscription[] {
  return workflow.triggers.flatMap((trigger) => (trigger.type === "event" ? subscribe(trigger) : []));
}

function subscribe(trigger: EventTrigger): Subscription[] {
  const to = (event: Subscription["event"], usual: string[]) => ({
    trigger,
    event,
    types: trigger.types.length > 0 ? trigger.types : usual,
  });
  // With a label filter, adding the label is the moment that the filter starts to hold.
  const labeled = trigger.labels.length > 0 ? ["labeled"] : [];
  switch (trigger.event) {
    case "pull_request":
      return [to("pull_request", [...(labeled.length > 0 ? labeled : ["opened"]), "synchronize", "reopened"])];
    case "issues":
      return [to("issues", labeled.length > 0 ? labeled : ["opened"])];
    case "label":
      return [to("issues", ["labeled"]), to("pull_request", ["labeled"])];
    case "release":
      return [to("release", ["published"])];
    case "push":
      return [{ trigger, event: "push", types: [] }];
    default:
      return [{ trigger, event: "repository_dispatch", types: [trigger.event] }];
  }
}

/** The event triggers that this event meets. GitHub has already applied their branch, tag and path filters. */
export function triggersMet(workflow: Workflow, eventName: string, payload: EventPayload): EventTrigger[] {
  const labels = payload.label ? [payload.label] : ((payload.pull_request ?? payload.issue)?.labels ?? []);
  const present = new Set(labels.map(({ name }) => name.toLowerCase()));
  return subscriptionsOf(workflow)
    .filter(({ event, types }) => event === eventName && (types.length === 0 || types.includes(payload.action ?? "")))
    .map(({ trigger }) => trigger)
    .filter(({ labels: wanted }) => wanted.length === 0 || wanted.some((label) => present.has(label.toLowerCase())));
}
