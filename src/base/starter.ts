// On Linux, Node starts a process by forking itself, which costs more than a short command and grows with the heap.
// So a small bash, the starter, stays and does the forking for one step after another.
import type { ChildProcess, StdioOptions } from "node:child_process";
import { statSync } from "node:fs";
import type { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { lineSplitter } from "./capture.js";
import { Pipe } from "./pipes.js";
import type { Environment, ProcessSpec } from "./process-spec.js";
import { endGroup } from "./processes.js";
import { cannotStart, exitOf, SHELL_OPTIONS, type Shell, spawnBash, TOO_LARGE, WAIT_FOR_RECORD } from "./shell.js";

/** Linux's limit on one argument or variable. */
const LONGEST_WORD = 128 * 1024 - 1;
/** These differ from step to step, or would act on the starter. It inherits the rest, and passes them on. */
const SET_FOR_EACH_STEP = /^(BATON_\w+|BASH_ENV)$/;

/**
 * Forks ahead of need, and tells the fork's id on descriptor 3. The fork reads a request there and becomes the step's
 * shell. A request is words that end in NUL, so nothing in it is parsed: how many follow, how many of those are
 * variables, the variables, and the shell's last arguments. An empty line tells of success; a failure ends the starter
 * with the same code, and so does the end of the requests, when Baton exits or is killed.
 *
 * Job control gives the fork a group of its own. It is off for the wait, which would else end when a step is stopped.
 * 4 and 5 name the pipes. Each is opened for reading first, so that the open cannot wait for a Baton that is gone.
 */
const FORK_LOOP = `while set -m; do
  (
    set +m
    mapfile -t -d '' -n 1 -u 3 BATON_WORDS; [[ $BATON_WORDS ]] || exit
    mapfile -t -d '' -n $BATON_WORDS -u 3 BATON_WORDS; set -- "\${BATON_WORDS[@]}"; unset BATON_WORDS
    (($1 == 0)) || export "\${@:2:$1}"
    shift $(($1 + 1))
    exec -a bash "$BASH" ${SHELL_OPTIONS.join(" ")} '${WAIT_FOR_RECORD}'"$@" \\
      4<>/proc/self/fd/4 >|/proc/self/fd/4 4<&- 5<>/proc/self/fd/5 2>|/proc/self/fd/5 5<&-
  ) &
  set +m
  builtin echo $! >&3
  wait $! || exit
  builtin echo >&3
done`;

const idle: Starter[] = [];

export async function forkShell(spec: ProcessSpec): Promise<Shell> {
  const { script, name = "bash", args = [] } = spec;
  const inherited: Environment = {};
  const variables: string[] = [];
  for (const [variable, value] of Object.entries(spec.env)) {
    if (!SET_FOR_EACH_STEP.test(variable)) inherited[variable] = value;
    else if (value !== undefined) variables.push(`${variable}=${value}`);
  }
  const words = [String(variables.length), ...variables, script, name, ...args];
  for (const word of [...words, WAIT_FOR_RECORD + script]) refuseUnpassable(word);
  // A folder that was removed and made again is another folder. An input cannot be used twice.
  const folder = statSync(spec.cwd, { throwIfNoEntry: false })?.ino;
  const setting = spec.stdin === undefined ? JSON.stringify([spec.cwd, folder, inherited]) : undefined;
  let starter = idle.pop();
  for (; starter && !starter.suits(setting); starter = idle.pop()) starter.dismiss();
  starter ??= await Starter.spawn({ ...spec, env: inherited }, setting);
  return starter.fork(`${words.length}\0${words.join("\0")}\0`);
}

function refuseUnpassable(word: string): void {
  if (word.includes("\0")) throw cannotStart("it holds a NUL character, which bash cannot hold");
  if (Buffer.byteLength(word) > LONGEST_WORD) throw cannotStart(TOO_LARGE);
}

class Starter {
  /** Each takes the next line, or nothing if the starter is gone. */
  private readonly awaiting: ((line?: string) => void)[] = [];
  private forked = this.nextLine();
  private readonly exited: Promise<number>;

  private constructor(
    private readonly child: ChildProcess,
    private readonly control: Socket,
    private readonly pipes: readonly [Pipe, Pipe],
    /** What it was spawned with, while it may serve again. */
    private setting: string | undefined,
  ) {
    control.on("data", lineSplitter((line) => this.awaiting.shift()?.(line)).add);
    this.exited = exitOf(child).finally(async () => {
      this.setting = undefined;
      // Node may learn of the exit before it has read the last line. A whole turn of its loop reads that.
      await nextTurn();
      await nextTurn();
      for (const take of this.awaiting.splice(0)) take();
    });
  }

  static async spawn(spec: ProcessSpec, setting: string | undefined): Promise<Starter> {
    const pipes = [new Pipe(), new Pipe()] as const;
    const input = spec.stdin === undefined ? "ignore" : "pipe";
    const stdio: StdioOptions = [input, "ignore", "ignore", "pipe", pipes[0].handle, pipes[1].handle];
    try {
      const { child, control } = await spawnBash(["--noprofile", "--norc", "-c", FORK_LOOP], spec, stdio);
      return new Starter(child, control, pipes, setting);
    } catch (error) {
      for (const pipe of pipes) pipe.release();
      throw error;
    }
  }

  suits(setting: string | undefined): boolean {
    return setting !== undefined && setting === this.setting;
  }

  async fork(request: string): Promise<Shell> {
    const { child, control, pipes } = this;
    for (const handle of [child, control]) handle.ref();
    const [forked, succeeded] = [this.forked, this.nextLine()];
    this.forked = this.nextLine();
    control.write(request);
    const group = Number(await forked);
    if (!group) {
      this.dismiss();
      throw cannotStart(`bash exited with ${await this.exited} before it could fork`);
    }
    return {
      group,
      stdin: child.stdin,
      stdout: pipes[0],
      stderr: pipes[1],
      exited: succeeded.then((line) => (line === undefined ? this.failureOf(group) : 0)),
      answer: (mayAct) => (mayAct ? control.write("\n") : control.end()),
      release: () => {
        if (this.setting === undefined || !pipes.every((pipe) => pipe.isOpen)) return this.dismiss();
        for (const handle of [child, control]) handle.unref();
        idle.push(this);
      },
    };
  }

  private nextLine(): Promise<string | undefined> {
    return new Promise((resolve) => this.awaiting.push(resolve));
  }

  /** If something kills the starter, nobody can tell how its step ends, so the step fails with it. */
  private async failureOf(group: number): Promise<number> {
    if (this.child.signalCode) await endGroup(group);
    return this.exited;
  }

  dismiss(): void {
    this.control.destroy();
    this.child.stdin?.destroy();
    for (const pipe of this.pipes) pipe.release();
  }
}
