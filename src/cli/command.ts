import type { Engine } from "../package/types.ts";

export const EXIT = { ok: 0, badInput: 2, stoppedEarly: 3 } as const;

/** A mistake in the command line, or a file that it names and that cannot be read. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

/** The world outside a command, which tests replace. */
export interface Context {
  loadEngine(): Promise<Engine>;
  stdin(): AsyncIterable<Uint8Array>;
  /** Resolves once standard output has taken the text. */
  write(text: string): Promise<void>;
  /** Writes a line to standard error. */
  warn(line: string): void;
}

export interface Option {
  /** What stands for its value in the help. */
  value: string;
  help: string;
  repeats?: boolean;
}

export interface Arguments {
  /** Absent only where the command does not require it. */
  operand: string | undefined;
  secondOperand?: string | undefined;
  /** Each given option's values, in order. */
  options: Map<string, string[]>;
}

export interface Command {
  name: string;
  summary: string;
  operand?: { name: string; help: string; optional?: boolean };
  secondOperand?: { name: string; help: string };
  options: Record<string, Option>;
  /** Returns the exit status. */
  run(args: Arguments, context: Context): Promise<number>;
}
