// The engine's tables of the format, as the build hands them on in the modules `#format/*`.
// src/scenario/key.hpp says what each word means.

export type Kind =
  | "text"
  | "name"
  | "formula"
  | "flag"
  | "number"
  | "whole"
  | "amount"
  | "value"
  | "choice"
  | "record"
  | "model"
  | "shape"
  | "point"
  | "planePoint"
  | "open";

export interface Choice {
  word: string;
  title: string;
  help?: string;
  /** What its record has besides, with this choice. */
  keys?: KeysByName;
}

export interface Key<Value = unknown> {
  name: string;
  kind: Kind;
  many: "one" | "list" | "oneOrList" | "pair" | "byName";
  help: string;
  title?: string;
  unit?: string;
  required?: true;
  apiOnly?: true;
  standard?: Value;
  /** Of a whole number. */
  bounds?: [least: number, most: number];
  choices?: Choice[];
  /** The name of its choices in TypeScript. */
  type?: string;
  record?: KeyRecord;
}

export type KeysByName = Record<string, Key>;
export type KeysOf<Values> = { [Name in keyof Values]-?: Key<Exclude<Values[Name], undefined>> };

export interface KeyRecord {
  keys: KeysByName;
  type?: string;
  help?: string;
  /** The key that matters most. If it `shortens`, that key's value may stand for the whole. */
  main?: string;
  shortens?: true;
}

export interface MethodInfo<Id = string> {
  id: Id;
  name: string;
  about: string;
  /** The engine's default. A method without one takes fixed steps. */
  tolerance?: number;
}

export interface Format
  extends Record<"scenario" | "overrides" | "display" | "solver" | "section", KeyRecord> {
  methods: MethodInfo[];
  layers: string[];
  analyses: { name: string; summary: string; options: KeyRecord }[];
}
