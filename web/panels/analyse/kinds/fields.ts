import { OPTIONS, SECTION } from "#format/analyses";
import type { PeriodicOptions, SectionOptions } from "../../../../src/package/analysis-types.ts";
import type { Adjustable, Amount, Description } from "../../../../src/package/types.ts";
import type { Subject } from "../analysis.ts";
import type { Form } from "../form.ts";

export const mainRate = ({ columns, mainPosition }: Description) =>
  columns.find(({ name }) => name === mainPosition)?.rate ?? "";

/** A surface that the motion is likely to cross again and again. */
function standardSection(description: Description): string {
  const [contact] = description.contacts;
  if (contact) return `${contact}.impact`;
  const [friction] = description.frictions;
  if (friction) return `${friction}.stick`;
  const position = description.mainPosition;
  const { min, angle } = description.initial.find(({ name }) => name === position) ?? {};
  const { coordinates, constraints } = description;
  // A crank passes zero only once, and a radius, a polar angle or a lean may never.
  const constrainedAngle = angle && constraints > 0;
  if (constrainedAngle && coordinates.length - constraints === 1) return `sin(${position}) = 0`;
  return constrainedAngle || (min ?? -1) >= 0 ? `${mainRate(description)} = 0` : `${position} = 0`;
}

export const drivePeriod = ({ description: { driveRate } }: Subject) => driveRate && `2*pi/${driveRate}`;

export const choicesOf = (items: Adjustable[]): [string, string][] =>
  items.map(({ name, label }) => [name, label ? `${name}: ${label}` : name]);

/** An analysis runs for a time of its own: by default, so many of the scenario's durations. */
export function askDuration(form: Form, { description }: Subject, durations: number): Amount {
  return form.amount("duration", "Run for", durations * description.duration, { unit: "s" });
}

/** For `form.others`, after `askSection`. */
export const WITHOUT_SECTION = Object.fromEntries(Object.keys(SECTION).map((name) => [name, null]));

export function askSection(form: Form, subject: Subject): SectionOptions {
  const period = drivePeriod(subject);
  const resets = ["starts"];
  const choices: [string, string][] = [
    ["crossing", "At a crossing"],
    ["period", "Once a period"],
  ];
  if (form.choice("by", "Take a point", period ? "period" : "crossing", choices, { resets }) === "period")
    return { period: form.option(SECTION.period, { standard: period ?? 1 }) };
  return {
    section: form.option(SECTION.section, { standard: standardSection(subject.description), resets }),
    direction: form.option(SECTION.direction, { resets }),
    everyTurn: true,
  };
}

/** A gait is timed by the event that makes it. */
export function askOrbit(form: Form, subject: Subject): PeriodicOptions {
  const keys = OPTIONS.periodic;
  const period = drivePeriod(subject);
  const choices: [string, string][] = [
    ["crossing", "A section or event"],
    ["period", "Its period"],
  ];
  if (form.choice("by", "Find it by", period ? "period" : "crossing", choices) === "period")
    return { period: form.option(keys.period, { standard: period || 1 }) };
  const acting = subject.scenario.events?.find((event) => event.set && event.name && !event.for)?.name;
  return {
    section: form.option(keys.section, { standard: acting ?? standardSection(subject.description) }),
    direction: form.option(keys.direction),
    returns: form.option(keys.returns, { hint: "automatic" }),
  };
}
