import type { Command } from "commander";

export function addImagesCommands(_program: Command): void {}
