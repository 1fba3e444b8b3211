import type { Command } from "commander";
import { define } from "../define.js";

export function addDoctorCommands(program: Command): void {
  define(program, {
    usage: "doctor",
    summary: "check git, back ends, keys, personas and skills, and say how to mend each gap",
    options: { "--ask": "also send one short request to each back end in use" },
    examples: ["baton doctor", "baton doctor --ask"],
    load: async () => (await import("../handlers/doctor.js")).doctor,
  });
}
