// A run's progress on stderr: a line for each thing that happens, and on a terminal the steps at work below them.

import { duration } from "../base/text/amounts.js";
import { oneLine, printable } from "../base/text/plain.js";
import { progressStyle as colours } from "../base/text/style.js";
import { fit } from "../base/text/table.js";
import type { Activity } from "../engine/activity.js";
import { describeGauge, gauges, reaches, WARNING_SHARE } from "../engine/budget.js";
import type { RunEvent } from "../engine/events.js";
import { labelOf } from "../engine/names.js";
import { briefLines } from "../report/activity-text.js";
import { progressLine } from "../report/progress.js";
import type { ExecutorOptions } from "../runtime/executor/options.js";
import type { Run } from "../runtime/journal/run.js";
import { canRedraw, REDRAW_MS, spinner } from "./activity.js";

const LONGEST_HINT = 400;
const BATCH_MS = 20;
const LONGEST_BATCH = 64 * 1024;

export class Progress {
  private readonly live = canRedraw();
  private readonly lastLines = new Map<string, string>();
  private readonly warned = new Set<string>();
  private readonly timer = this.live ? setInterval(() => this.draw(), REDRAW_MS).unref() : undefined;
  private drawn = 0;
  private unprinted = "";

  constructor(
    private readonly run: Run,
    private readonly verbose: boolean,
  ) {
    run.listeners.add(this.onEvent);
  }

  get callbacks(): Pick<ExecutorOptions, "onActivity" | "everyLine" | "onNotice"> {
    return {
      onActivity: this.verbose ? this.printActivity : this.live ? this.noteActivity : undefined,
      everyLine: this.verbose,
      onNotice: (text) => this.print(printable(text)),
    };
  }

  private label(key: string): string {
    const instance = this.run.state.instances.get(key);
    return instance ? labelOf(instance) : key;
  }

  private readonly printActivity = (key: string, event: Activity): void => {
    const prefix = colours.dim(`${oneLine(this.label(key))} |`);
    for (const line of briefLines(event)) this.print(`${prefix} ${printable(line)}`);
  };

  private readonly noteActivity = (key: string, event: Activity): void => {
    // A tool's call says more about what an agent is doing than the start of its result.
    if (event.kind === "result") return;
    const line = event.kind === "progress" ? event.text : briefLines(event).findLast((text) => text.trim() !== "");
    if (line) this.lastLines.set(key, line.slice(0, LONGEST_HINT));
  };

  private readonly onEvent = (event: RunEvent): void => {
    if (event.type === "returned") this.lastLines.delete(event.key);
    const isRedundant = this.live && !this.verbose && event.type === "attempted" && event.attempt === 1;
    const line = isRedundant ? undefined : progressLine(this.run.state, event, colours);
    if (line) this.print(line);
    if (event.type !== "spent" && event.type !== "returned") return;
    for (const gauge of gauges(this.run.state, event.at)) {
      if (!reaches(gauge, WARNING_SHARE) || this.warned.has(gauge.name)) continue;
      this.warned.add(gauge.name);
      this.print(colours.yellow(`warning: over 80% of the budget is used: ${describeGauge(gauge)}`));
    }
  };

  /** Lines go out together, so that quick steps do not wait for a write each. */
  print(line: string): void {
    if (this.unprinted === "") setTimeout(() => this.flush(), BATCH_MS).unref();
    this.unprinted += `${line}\n`;
    if (this.unprinted.length > LONGEST_BATCH) this.flush();
  }

  private flush(): void {
    if (this.unprinted !== "") process.stderr.write(`${this.erase()}${this.unprinted}`);
    this.unprinted = "";
  }

  private erase(): string {
    const codes = this.drawn > 0 ? `\x1b[${this.drawn}F\x1b[J` : "";
    this.drawn = 0;
    return codes;
  }

  private draw(): void {
    const { state } = this.run;
    const { columns, rows } = process.stderr;
    const now = Date.now();
    const lines = [...state.acting.keys()].slice(0, Math.max(1, (rows || 24) - 2)).map((key) => {
      const since = state.instances.get(key)?.attempts.at(-1)?.startedAt ?? now;
      const text = oneLine(
        `${this.label(key)} ${duration(Math.floor((now - since) / 1000))} ${this.lastLines.get(key) ?? ""}`,
      );
      return `${spinner()} ${fit(text, (columns || 80) - 3)}\n`;
    });
    process.stderr.write(this.erase() + lines.join(""));
    this.drawn = lines.length;
  }

  stop(): void {
    clearInterval(this.timer);
    this.flush();
    process.stderr.write(this.erase());
    this.run.listeners.delete(this.onEvent);
  }
}
