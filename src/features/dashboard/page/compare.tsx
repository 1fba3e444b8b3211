// This run beside another of its workflow: figures, results and files.
import type { ComponentChildren } from "preact";
import { count, dollars, number } from "../../../base/text/amounts.js";
import type { Comparison, Side } from "../model.js";
import { Files } from "./changes.js";
import { boot, SLOW_POLL_MS, served } from "./data.js";
import { orUnknown, seconds } from "./format.js";
import { useServed } from "./requests.js";
import { amend, hrefOf } from "./route.js";
import { Badge, Icon } from "./status.js";
import { Unloaded } from "./text.js";
import { useScene } from "./tree.js";
import { usePaged } from "./widgets.js";

const CHECKS = ["gate", "merge_reviews", "loop"];

export function Compare() {
  const { run, route, relatives } = useScene();
  const related = relatives.find(({ name, forkOf }) => name === run.fork?.name || forkOf === run.id);
  const other = route.with ?? (related ?? relatives[0])?.name;
  const loaded = useServed<Comparison>(other && served("compare", { name: other, with: run.name }), SLOW_POLL_MS);
  const relation = (name: string, forkOf: string | undefined) =>
    name === run.fork?.name ? " · its origin" : forkOf === run.id ? " · a fork" : "";
  return (
    <>
      <div class="toolbar">
        <select
          aria-label="Compare with"
          value={other}
          onChange={(event) => amend({ with: event.currentTarget.value })}
        >
          {relatives.map(({ name, id, status, forkOf }) => (
            <option key={name} value={name}>
              {id} · {status}
              {relation(name, forkOf)}
            </option>
          ))}
        </select>
      </div>
      {!boot.live ? (
        <p class="cut">
          A file cannot compare runs. Use <code>baton dashboard --serve</code> or{" "}
          <code>
            baton compare {other?.slice(other.indexOf("/") + 1)} {run.id}
          </code>
        </p>
      ) : loaded.value ? (
        <Compared comparison={loaded.value} />
      ) : (
        <Unloaded loaded={loaded} />
      )}
    </>
  );
}

function Compared({ comparison: { sides, differing, changes } }: { comparison: Comparison }) {
  const [first, second] = sides;
  const checks = sides.flatMap(({ steps }) => steps.flatMap(({ name, type }) => (CHECKS.includes(type) ? name : [])));
  const { shown, more } = usePaged([...new Set([...checks, ...differing])], 50);
  const outputs = [...new Set(sides.flatMap((side) => side.outputs.map(([name]) => name)))];
  const row = (label: string, of: (side: Side) => ComponentChildren) => (
    <tr key={label}>
      <th scope="row">{label}</th>
      {sides.map((side, index) => (
        <td key={index}>{of(side)}</td>
      ))}
    </tr>
  );
  const sum = (name: "tokens" | "cost", format: (amount: number) => string) => (side: Side) =>
    `${side.atLeast?.includes(name) ? "at least " : ""}${orUnknown(side[name], format)}`;
  const section = (title: string, rows: ComponentChildren[]) =>
    rows.length > 0 && (
      <tbody>
        <tr>
          <th class="section" colSpan={3} scope="rowgroup">
            {title}
          </th>
        </tr>
        {rows}
      </tbody>
    );
  return (
    <>
      <table class="comparison">
        <tbody>
          {row("Run", ({ name, id, isFork }) => (
            <>
              <a class="link mono" href={hrefOf({ run: name })}>
                {id}
              </a>{" "}
              {isFork && <span class="tag">fork</span>}
            </>
          ))}
          {row("Status", ({ status }) => (
            <Badge status={status} />
          ))}
          {sides.some(({ models }) => models.length > 0) && row("Redone with", ({ models }) => models.join("; "))}
          {row("Time", (side) => seconds(side.seconds))}
          {sides.some(({ calls }) => calls > 0) && [
            row("API calls", ({ calls }) => number(calls)),
            row("Tokens", sum("tokens", number)),
            row("Cost", sum("cost", dollars)),
          ]}
        </tbody>
        {section(
          "Checks, and steps that differ",
          shown.map((name) => row(name, ({ steps }) => <Outcome step={steps.find((step) => step.name === name)} />)),
        )}
        {section(
          "Outputs",
          outputs.map((name) => row(name, (side) => <pre>{side.outputs.find(([key]) => key === name)?.[1]}</pre>)),
        )}
      </table>
      {more}
      <p class="soft caption">
        {differing.length === 0 && "Every step gave the same result. "}
        {sides.some(({ isFork }) => isFork) && "A fork's time and cost leave out the steps that it reused."}
      </p>
      <Files changes={changes} name={second.name} against={`from ${first.id} to ${second.id}`} />
    </>
  );
}

function Outcome({ step }: { step: Side["steps"][number] | undefined }) {
  if (!step) return null;
  return (
    <div class="outcome">
      <Icon status={step.status} />
      <pre>{step.rounds === undefined ? step.result || step.status : count(step.rounds, "round")}</pre>
    </div>
  );
}
