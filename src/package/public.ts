// What the package exports on every platform, beside `load`.

export type * from "./action-types.ts";
export type * from "./analysis-types.ts";
export { toCsv } from "./csv.ts";
export type * from "./equation-types.ts";
export { type ErrorCode, type Fix, ScenarioError, type Span } from "./errors.ts";
export type * from "./force-types.ts";
export { homework, homeworkJob } from "./homework.ts";
export type * from "./homework-types.ts";
export { formatLink, type Link, parseLink, readAmount } from "./link.ts";
export { resolveLink, shortestLink } from "./link-scenario.ts";
export { type DataColumn, type DataTable, findColumn, numbersOf, readTable } from "./read-table.ts";
export type * from "./stage-types.ts";
export type * from "./types.ts";
