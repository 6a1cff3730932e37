import type { Command } from "./command.ts";

/** Indented lines of two aligned columns. */
export function twoColumns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `${`  ${left.padEnd(width)}  ${right}`.trimEnd()}\n`).join("");
}

export function generalHelp(commands: Command[]): string {
  return `Usage: least-action COMMAND [OPTIONS]

${twoColumns(commands.map(({ name, summary }) => [name, summary]))}
"least-action COMMAND --help" lists a command's options.
Exit status: 0, 2 for bad input, 3 for a run that stopped early or a fit that did not converge.
`;
}

export function commandHelp({ name, summary, operand, secondOperand, options }: Command): string {
  const rows = Object.entries(options).map(([key, { value, help }]): [string, string] => [
    `--${key} ${value}`,
    help,
  ]);
  if (secondOperand) rows.unshift([secondOperand.name, secondOperand.help]);
  if (operand) rows.unshift([operand.name, operand.help]);
  const placeholder = operand?.optional ? `[${operand.name}]` : operand?.name;
  const usage = ["least-action", name, placeholder, secondOperand?.name, "[OPTIONS]"]
    .filter(Boolean)
    .join(" ");
  return `Usage: ${usage}\n\n${summary}.\n\n${twoColumns(rows)}`;
}
