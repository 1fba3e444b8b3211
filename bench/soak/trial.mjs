// One random workflow, taken to its end through kills, failing pushes and races, beside a careless person.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { environment, git, makeRepository, scratchDir, seeded, writeFiles } from "../scratch.mjs";
import { findFaults, survivors } from "./faults.mjs";
import { eventsAt, eventsOnDisk, filesAt, refsUnder } from "./journals.mjs";
import { FIRST_FILES, Person, SHELL_SECRETS, textsIn } from "./person.mjs";
import { openApproval, randomSendBack, traceKeyOf } from "./send-backs.mjs";
import { runVictim } from "./victim.mjs";
import { randomWorkflow, settingsFor } from "./workflow.mjs";

const MOST_ROUGH_ROUNDS = 60;
const MOST_CALM_ROUNDS = 40;
const MOST_SEND_BACKS = 4;
const MOST_MS_TO_ACT = 1500;

/** Origin refuses some pushes, and takes others but hangs up before it says so. */
const hooks = (folder, seed) => {
  const hook = (condition, what, action) => `#!/usr/bin/env bash
[[ ! -e '${folder}/calm' && ${condition} ]] || exit 0
RANDOM=$((${seed} + $(wc -c < '${folder}/trace')))
((RANDOM % 6 == 0)) || exit 0
echo ${what} >> '${folder}/trace'
${action}
`;
  return {
    "hooks/pre-receive": hook("$# == 0", "failed-push refused", "exit 1"),
    "hooks/reference-transaction": hook("$1 == committed", "failed-push unanswered", "kill $PPID"),
  };
};

export class Trial {
  folder = scratchDir();
  origin = join(this.folder, "origin");
  clones = [join(this.folder, "a"), join(this.folder, "b")];
  /** The clone whose turn it is. */
  home = this.clones[0];
  sighted = new Map();
  pushed = new Set();
  onOrigin = [];
  sendBacks = [];
  /** The runs that were forked, each to where its ref was. */
  originals = new Map();

  /** `tally` counts what was done, across trials. `wantsKills` says whether to go on killing. */
  constructor({ cli, cache, seed, tally, wantsKills }) {
    Object.assign(this, { cli, cache, tally, wantsKills, random: seeded(seed) });
    const { folder, random, home } = this;
    this.plan = randomWorkflow(random, join(folder, "step.sh"));
    this.shares = random.chance(0.5);
    this.workspace = random.pick(["checkout", "worktree"]);
    writeFiles(folder, { "step.sh": readFileSync(join(import.meta.dirname, "step.sh"), "utf8"), trace: "" });
    mkdirSync(join(folder, "pids"));
    makeRepository(home, {
      ...FIRST_FILES,
      "baton.yaml": JSON.stringify(settingsFor(join(folder, "step.sh"))),
      "workflows/soak.yaml": JSON.stringify(this.plan.workflow, null, 1),
    });
    if (this.shares) this.addOrigin();
    this.people = this.clones.filter(existsSync).map((clone) => new Person(clone, seeded(`${seed}/${clone.at(-1)}`)));
  }

  addOrigin() {
    const { folder, origin, random, home } = this;
    git(folder, ["clone", "-q", "--bare", "--template=", home, origin]);
    git(folder, ["clone", "-q", "--template=", origin, this.clones[1]]);
    git(home, ["remote", "add", "origin", origin]);
    git(home, ["fetch", "-q", "origin"]);
    writeFiles(origin, hooks(folder, random.between(0, 30_000)));
  }

  async play() {
    for (let round = 0; round < MOST_ROUGH_ROUNDS && this.wantsKills(); round++) {
      const sendsBack =
        this.run && this.sendBacks.length < MOST_SEND_BACKS && this.random.chance(this.isAtRest ? 0.5 : 0.1);
      if (sendsBack) await this.sendBack();
      else if (this.ending) break;
      else await this.round();
    }
    this.calm = true;
    writeFiles(this.folder, { calm: "" });
    for (let round = 0; round < MOST_CALM_ROUNDS && !this.ending; round++) await this.round();
    // What a person would do after a crash at the very end. It would start a failed run again.
    if (this.ending === "success") await this.baton(this.home, "resume", this.run);
    if (this.shares) for (const clone of [this.home, this.other, this.home]) await this.baton(clone, "sync");
    else if (this.ending !== "success") await this.baton(this.home, "abort", this.run);
    this.look();
    return this.judge();
  }

  get isAtRest() {
    return this.ending !== undefined || openApproval(this.events) !== undefined;
  }

  get other() {
    return this.clones.find((clone) => clone !== this.home);
  }

  async round() {
    const { random, tally } = this;
    const isShared = this.onOrigin.length > 0;
    for (const person of this.people) if (random.chance(0.5)) person.act({ mayCommit: this.run !== undefined });
    if (this.run && this.shares && !isShared) await this.baton(this.home, "sync");
    else if (isShared && !this.calm && random.chance(0.1)) {
      this.home = this.other;
      this.tookOver = true;
      tally.takeOvers++;
      await this.baton(this.home, "resume", this.run, "--take-over");
    } else {
      const command = this.nextCommand();
      const racers = this.run && !this.calm && random.chance(0.2) ? [random.pick([this.home, this.other])] : [];
      const clones = [this.home, ...racers.map((clone) => (isShared ? clone : this.home))];
      tally.races += racers.length;
      const [{ stderr }] = await Promise.all(clones.map((clone) => this.baton(clone, ...command)));
      if (stderr.includes("is claimed by")) this.home = this.other;
    }
    this.look();
  }

  /** Whether it took effect is read from the journal at the end, since the command may be killed at any moment. */
  async sendBack() {
    const { run, events, home } = this;
    const here = eventsOnDisk(home, run);
    const local = new Set(here.map(({ event }) => event));
    const left = new Set(here.flatMap(({ type, executor }) => (type === "left" ? executor : [])));
    // The trial goes on with the fork, so that must get every event that the run will ever have.
    const mayFork =
      [...this.sighted.keys()].every((event) => local.has(event)) &&
      here.every(({ type, executor }) => type !== "joined" || left.has(executor.id)) &&
      !existsSync(join(home, ".git/baton/runs", run, "log.jsonl"));
    const chosen = randomSendBack(this.random, this.plan.workflow, {
      run,
      events,
      open: openApproval(events),
      mayFork,
    });
    if (!chosen) return;
    const known = refsUnder(home, "runs");
    const tip = git(home, ["rev-parse", this.ref]);
    const from = Date.now();
    this.note(`send-back ${this.sendBacks.length}`);
    await this.baton(home, ...chosen.command);
    this.sendBacks.push({ ...chosen, from, until: Date.now() });
    const fork = refsUnder(home, "runs").find((ref) => !known.includes(ref));
    if (fork) {
      this.originals.set(this.ref, { clone: home, tip });
      this.run = fork.split("/").at(-1);
    }
    this.look();
  }

  /** A waiting approval is decided, or now and then tried with a command that must not pass it. */
  nextCommand() {
    const { random, run } = this;
    if (!run) return ["run", "soak", "--workspace", this.workspace];
    const open = openApproval(this.events);
    if (!open) return ["resume", run];
    if (!this.calm && random.chance(0.3))
      return random.pick([
        ["resume", run],
        ["resume", run],
        ["resume", run, "--skip"],
        ["force-pass", run, open.key],
      ]);
    if (open.key === this.plan.rejected) return ["reject", run, open.key];
    this.note(`allow ${traceKeyOf(this.events, open.key)}`);
    // The first of two racers may have decided it, unknown to this clone.
    return this.onOrigin.some(({ wait }) => wait === open.id)
      ? ["resume", run]
      : ["approve", run, open.key, "--accept-changes"];
  }

  async baton(clone, ...args) {
    const name = clone.slice(-1);
    const env = {
      ...environment(this.folder),
      ...SHELL_SECRETS,
      XDG_CACHE_HOME: this.cache,
      SOAK: this.folder,
      CLONE: name,
    };
    const random = !this.calm && this.wantsKills() ? this.random : undefined;
    this.note(`baton ${name} ${args.join(" ")}`);
    // In a checkout, what changes while steps act is the run's work, so there the person acts only between commands.
    const person = this.workspace === "worktree" && this.people.find((one) => one.clone === clone);
    const act = () => person.act({ mayCommit: this.run !== undefined });
    const timer = person && setTimeout(act, this.random.between(0, MOST_MS_TO_ACT));
    const result = await runVictim(this.cli, args, { cwd: clone, env }, random);
    clearTimeout(timer);
    if (result.killed) this.tally.kills++;
    const outcome = result.killed ? "killed" : `exit ${result.code}`;
    appendFileSync(join(this.folder, "commands.log"), `${name}$ ${args.join(" ")}: ${outcome}\n${result.stderr}\n`);
    return result;
  }

  note(line) {
    appendFileSync(join(this.folder, "trace"), `${line}\n`);
  }

  /** Reads every disk. */
  look() {
    this.run ??= refsUnder(this.home, "runs")[0]?.split("/").at(-1);
    this.ref = `refs/baton/runs/soak/${this.run}`;
    if (!this.run) return;
    if (this.shares) this.onOrigin = eventsAt(this.origin, this.ref);
    const local = eventsOnDisk(this.home, this.run);
    const elsewhere = this.onOrigin.length > 0 ? eventsOnDisk(this.other, this.run) : [];
    for (const event of [...local, ...elsewhere, ...this.onOrigin]) this.sighted.set(event.event, event);
    for (const { event } of this.onOrigin) this.pushed.add(event);
    const known = new Set(local.map(({ event }) => event));
    this.events = this.onOrigin.every(({ event }) => known.has(event)) ? local : this.onOrigin;
    this.ending = this.events.findLast(({ type }) => type === "ended" || type === "reopened")?.status;
  }

  judge() {
    const { folder, ref, clones, tally } = this;
    const trace = readFileSync(join(folder, "trace"), "utf8")
      .split("\n")
      .map((line) => line.split(" "));
    tally.steps += trace.filter(([verb]) => verb === "begin").length;
    tally.failedPushes += trace.filter(([verb]) => verb === "failed-push").length;
    tally.events += this.sighted.size;
    const keeper = this.shares ? this.origin : this.home;
    const setAside = (this.tookOver ? clones.filter(existsSync) : [])
      .flatMap((clone) => refsUnder(clone, "set-aside").flatMap((name) => eventsAt(clone, name)))
      .filter(({ event }) => !this.pushed.has(event));
    const alive = survivors(trace, folder);
    for (const pid of alive) process.kill(pid, "SIGKILL");
    for (const person of this.people) person.check();
    tally.acts += this.people.reduce((sum, { acts }) => sum + acts, 0);
    const stored = [
      // Bundles build on the run's base, which origin has.
      ...this.people.flatMap(({ clone }) => textsIn(clone, ["refs/baton/*", "refs/heads/baton/*", "refs/remotes/*"])),
      ...(this.shares ? textsIn(this.origin, ["refs/*"]).map((text) => `${text}, on origin`) : []),
    ];
    const journal = { final: eventsAt(keeper, ref), files: filesAt(keeper, ref), setAside };
    const reopenings = [...this.sighted.values()].filter(({ type }) => type === "reopened");
    const sendBacks = this.sendBacks.map(
      (one) => reopenings.some(({ at }) => one.from <= at && at <= one.until) && one,
    );
    for (const { command } of sendBacks.filter(Boolean)) tally[command.includes("--fork") ? "fork" : command[0]]++;
    const faults = findFaults({ trace, sighted: [...this.sighted.values()], ...journal, alive, sendBacks });
    for (const [name, { clone, tip }] of this.originals)
      if (git(clone, ["rev-parse", name]) !== tip) faults.lost.push(`${name} changed after it was forked`);
    return {
      ...faults,
      belongings: this.people.flatMap(({ lost }) => lost),
      stored,
      endings: this.ending === this.plan.status ? [] : [`ended as ${this.ending}, not ${this.plan.status}`],
    };
  }
}
