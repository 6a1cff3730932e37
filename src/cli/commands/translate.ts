import { type Command, EXIT } from "../command.ts";
import { findInput, INPUT_OPERAND } from "../input.ts";

export const translate: Command = {
  name: "translate",
  summary: "Print a scenario with its LaTeX, SymPy, MATLAB, Mathematica or book formulas rewritten",
  operand: INPUT_OPERAND,
  options: {},
  async run(args, context) {
    const engine = await context.loadEngine();
    const scenario = engine.translate(await findInput(engine, args.operand ?? "-", context));
    await context.write(`${JSON.stringify(scenario, null, 2)}\n`);
    return EXIT.ok;
  },
};
