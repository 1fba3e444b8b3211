import type { Command } from "commander";

export function addCommunityCommands(_program: Command): void {}
