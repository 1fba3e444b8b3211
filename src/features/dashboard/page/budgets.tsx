import { dollars, number } from "../../../base/text/amounts.js";
import type { Gauge } from "../model.js";
import { compact, orUnknown, seconds } from "./format.js";
import { useScene } from "./tree.js";

const KINDS: Record<Gauge["name"], [label: string, format: (amount: number) => string]> = {
  seconds: ["Time", seconds],
  tokens: ["Tokens", compact],
  apiCalls: ["API calls", number],
  cost: ["Cost", dollars],
};

export function Budgets() {
  const { run, now } = useScene();
  const sinceClocked = Math.max(0, now - (run.clockedAt ?? now)) / 1000;
  return (
    <section class="budgets" aria-label="Budgets">
      {run.gauges.map((gauge) => (
        <Budget
          key={gauge.name}
          gauge={gauge.name === "seconds" ? { ...gauge, used: (gauge.used ?? 0) + sinceClocked } : gauge}
          warnAt={run.warnAt}
        />
      ))}
    </section>
  );
}

function Budget({ gauge: { name, used, limit, atLeast }, warnAt }: { gauge: Gauge; warnAt: number }) {
  const [label, format] = KINDS[name];
  const share = used && limit !== undefined ? used / (limit || used) : 0;
  const level = share >= 1 ? "failed" : share >= warnAt ? "paused" : "running";
  return (
    <div class={`budget is-${level}`}>
      <span class="label">
        {label} {share >= warnAt && <b>{Math.floor(share * 100)}%</b>}
      </span>
      <span>
        {atLeast && <span class="soft">at least </span>}
        <strong>{orUnknown(used, format)}</strong>{" "}
        <span class="soft">{limit === undefined ? "no limit" : `of ${format(limit)}`}</span>
      </span>
      {limit !== undefined && (
        <span class="meter" title={`The mark is at ${warnAt * 100}%, where Baton warns`}>
          <span class="fill" style={{ width: `${Math.min(1, share) * 100}%` }} />
          <span class="mark" style={{ left: `${warnAt * 100}%` }} />
        </span>
      )}
    </div>
  );
}
