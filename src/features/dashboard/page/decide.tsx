// The controls with which a served page moves a run on. A written file has none.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Call, Choice, Order, OrderReply, StepView } from "../model.js";
import { boot } from "./data.js";
import { send } from "./requests.js";
import { hrefOf } from "./route.js";
import { useScene } from "./tree.js";

const LABELS: Record<Choice, string> = {
  approve: "Approve",
  revise: "Revise",
  reject: "Reject",
  answer: "Answer",
  resume: "Resume",
  adopt: "Resume with edits",
  skip: "Skip",
  "force-pass": "Force pass",
  "reset-iteration": "Reset rounds",
  abort: "Abort",
  steer: "Steer",
  redo: "Redo",
  fork: "Fork",
};
/** These cannot be taken back, so they take a second click. */
const FINAL: Choice[] = ["reject", "abort", "force-pass"];

type Wish = Omit<Order, "run" | "turn">;

function useOrders(onDone?: () => void) {
  const { run } = useScene();
  const [busy, setBusy] = useState<Choice>();
  const [refused, setRefused] = useState<{ wish: Wish; reply: Extract<OrderReply, { error: string }> }>();
  const give = async (wish: Wish) => {
    setBusy(wish.choice);
    setRefused(undefined);
    const reply = await send({ ...wish, run: run.name, turn: wish.wait === undefined ? run.turn : undefined });
    setBusy(undefined);
    if ("error" in reply) return setRefused({ wish, reply });
    onDone?.();
    if (reply.run !== run.name) location.assign(hrefOf({ run: reply.run }));
  };
  const refusal = refused && (
    <div class="remark-box is-failed refusal" role="alert">
      {refused.reply.error}
      {refused.reply.mayAcceptChanges && (
        <button type="button" onClick={() => give({ ...refused.wish, acceptChanges: true })}>
          Approve these changes too
        </button>
      )}
    </div>
  );
  return { give, busy, refusal };
}

interface ButtonProps {
  choice: Choice;
  orders: ReturnType<typeof useOrders>;
  wish: Omit<Wish, "choice">;
  label?: string;
  effect?: string;
  isMain?: boolean;
  /** What is lacking, if it cannot be pressed yet. */
  needs?: string | false;
}

function OrderButton({ choice, orders, wish, label = LABELS[choice], effect, isMain, needs }: ButtonProps) {
  const [isArmed, setArmed] = useState(false);
  const press = () => {
    const asksAgain = FINAL.includes(choice) && !isArmed;
    setArmed(asksAgain);
    if (!asksAgain) void orders.give({ ...wish, choice });
  };
  return (
    <button
      type="button"
      class={isArmed ? "armed" : isMain ? "main" : undefined}
      title={needs || effect}
      disabled={Boolean(needs) || orders.busy !== undefined}
      onClick={press}
      onBlur={() => setArmed(false)}
    >
      {isArmed ? `${label}? Press again` : orders.busy === choice ? `${label}…` : label}
    </button>
  );
}

function Message({ label, text, onChange }: { label: string; text: string; onChange(text: string): void }) {
  return (
    <textarea
      rows={2}
      aria-label={label}
      placeholder={label}
      value={text}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

function messageLabel({ offers, options, wait, kind }: Call): string {
  const offered = (choice: Choice) => offers.some((offer) => offer.choice === choice);
  if (offered("revise")) return "Feedback for a revision, or a comment";
  if (offered("answer")) return options ? "A reason, if you reject (optional)" : "Your answer";
  if (offered("resume") && (wait || kind === "failure")) return "A message for the agent, if there is one (optional)";
  return "A comment (optional)";
}

export function CallControls({ call }: { call: Call }) {
  const { offers, options, wait } = call;
  const [text, setText] = useState("");
  const orders = useOrders(() => setText(""));
  const offered = (choice: Choice) => offers.some((offer) => offer.choice === choice);
  const label = messageLabel(call);
  // Whoever has written feedback most likely means to send it.
  const main = offered("revise") && text.trim() !== "" ? "revise" : offers[0]?.choice;
  return (
    <div class="controls">
      <Message label={label} text={text} onChange={setText} />
      <div class="toolbar">
        {options?.map((option) => (
          <OrderButton
            key={option}
            choice="answer"
            label={option}
            orders={orders}
            wish={{ wait, text: option }}
            isMain
          />
        ))}
        {offers.map(
          ({ choice, effect }) =>
            !(choice === "answer" && options) && (
              <OrderButton
                key={choice}
                {...{ choice, effect, orders }}
                wish={{ text, wait: choice === "abort" ? undefined : wait }}
                isMain={choice === main}
                needs={(choice === "revise" || choice === "answer") && text.trim() === "" && `First write: ${label}`}
              />
            ),
        )}
      </div>
      {offered("resume") && (
        <p class="soft hint">{offers.map(({ choice, effect }) => `${LABELS[choice]}: ${effect}.`).join(" ")}</p>
      )}
      {orders.refusal}
    </div>
  );
}

export function AbortControl() {
  const { run } = useScene();
  const orders = useOrders();
  if (!boot.live || run.status !== "running") return null;
  return (
    <>
      <OrderButton choice="abort" effect="stop its steps and end the run" orders={orders} wish={{}} />
      {orders.refusal}
    </>
  );
}

export function SteerControls({ step }: { step: StepView }) {
  const [text, setText] = useState("");
  const orders = useOrders(() => setText(""));
  const attempt = step.attempts.at(-1);
  if (!boot.live || !step.callsModel || attempt?.status !== "running" || !attempt.isUnrecorded) return null;
  return (
    <div class="controls inline">
      <Message label="Tell the agent something" text={text} onChange={setText} />
      <OrderButton
        choice="steer"
        effect="stop the agent, and go on with this message"
        orders={orders}
        wish={{ step: step.key, text }}
        needs={text.trim() === "" && "First write a message"}
      />
      {orders.refusal}
    </div>
  );
}

export function RedoControls({ step }: { step: StepView }) {
  const { run } = useScene();
  const [given, setGiven] = useState<Pick<Order, "text" | "model" | "backend">>({});
  const orders = useOrders(() => setGiven({}));
  if (!boot.live || run.status === "running" || (step.attempts.length === 0 && !step.waits)) return null;
  const wish = { step: step.key, ...given };
  const field = (name: "model" | "backend", label: string): ComponentChildren => (
    <input
      aria-label={label}
      placeholder={label}
      value={given[name] ?? ""}
      onInput={(event) => setGiven({ ...given, [name]: event.currentTarget.value.trim() || undefined })}
    />
  );
  return (
    <details class="titled again">
      <summary>Run it again</summary>
      <div class="controls">
        <p class="soft hint">
          Redo takes back this step and all after it, and runs them again. Fork does that in a new run, and leaves this
          one as it is.
        </p>
        {step.callsModel && (
          <>
            <Message
              label="What to do differently (optional)"
              text={given.text ?? ""}
              onChange={(text) => setGiven({ ...given, text })}
            />
            <div class="toolbar">
              {field("model", "Another model")}
              {field("backend", "Another back end")}
            </div>
          </>
        )}
        <div class="toolbar">
          {run.status !== "aborted" && <OrderButton choice="redo" orders={orders} wish={wish} />}
          <OrderButton choice="fork" orders={orders} wish={wish} />
        </div>
        {orders.refusal}
      </div>
    </details>
  );
}
