import type { Command } from "commander";

export function addVersionCommands(_program: Command): void {}
