import { type Command, EXIT } from "../command.ts";
import { INPUT_OPERAND, readScenario, SET_OPTION } from "../input.ts";
import { writeJson } from "../output.ts";

export const check: Command = {
  name: "check",
  summary: "Say whether an equation is one of a scenario's motion, and which term is off",
  operand: INPUT_OPERAND,
  secondOperand: { name: "EQUATION", help: "in our language, LaTeX, SymPy, MATLAB or Mathematica" },
  options: { set: SET_OPTION },
  async run(args, context) {
    const engine = await context.loadEngine();
    const scenario = await readScenario(engine, args, context);
    const { equation, verdict, message, faults } = engine.checkEquation(scenario, args.secondOperand ?? "");
    await writeJson(context, { equation: equation.text, verdict, message, faults });
    return EXIT.ok;
  },
};
