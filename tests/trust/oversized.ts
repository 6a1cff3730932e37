// Scenarios at and past the limits. Each has the `refusal` that it must get, or none if it must run.
// The `slow` ones are left to the benchmark.
import { constants, deflateRawSync } from "node:zlib";
import { named, range, sum } from "./random.ts";

const nested = (depth, open, close = ")") => `${open.repeat(depth)}x${close.repeat(depth)}`;
const coordinates = (count) => range(count, (i) => `q${i}`);
const GRAPH = /too large.*limit/;

/** An oscillator whose potential is `formula`. */
const well = (formula, rest = {}) => ({
  model: { coordinates: ["x"], lagrangian: `x_dot^2/2 - (${formula})`, ...rest },
  initial: { x: 0.5 },
  duration: 1e-12,
});

/** A well of d(count), where d0 is `first`, and `next` makes each definition from the one before. */
const chain = (count, next, first = "x") =>
  well(`d${count}`, { definitions: { d0: first, ...named(count, (i) => [`d${i + 1}`, next(`d${i}`, i)]) } });

const many = (count, lagrangian, rest = {}) => ({
  model: { coordinates: coordinates(count), lagrangian, ...rest },
  initial: { q0: 0.5 },
  duration: 1e-12,
});

const kinetic = (count) => sum(count, (i) => `q${i}_dot^2`);
const everyPair = (count, term) => sum(count, (i) => sum(i + 1, (j) => term(i, j)));
const parameters = (count, value) => ({ parameters: named(count, (i) => [`k${i}`, value(i)]) });

export const OVERSIZED = {
  "a byte over 1 MB": { make: () => JSON.stringify(well("x^2")).padEnd(2 ** 20 + 1), refusal: /1 MB/ },
  "exactly 1 MB": { make: () => JSON.stringify(well("x^2")).padEnd(2 ** 20) },
  "a text of 300 MB": { make: () => " ".repeat(300e6), refusal: /1 MB/ },
  "a file of 300 MB": { make: () => new Uint8Array(300e6), refusal: /1 MB/ },
  "JSON 500,000 deep": { make: () => `{"view":${"[".repeat(5e5)}`, refusal: /64/ },
  "1001 coordinates": { make: () => many(1001, kinetic(1001)), refusal: /limit is 1000/ },
  "1000 coordinates": {
    make: () => many(1000, `${kinetic(1000)}-(${sum(999, (i) => `(q${i}-q${i + 1})^2`)})`),
  },
  "a full mass matrix in 1000 coordinates": {
    make: () => many(1000, `${kinetic(1000)}+(${sum(1000, (i) => `q${i}_dot`)})^2`),
    refusal: /mass matrix.*limit of 40000/,
  },
  "400 constraints on 400 coordinates each": {
    slow: true,
    make: () =>
      many(400, kinetic(400), {
        definitions: { s: sum(400, (i) => `q${i}`) },
        constraints: range(400, (i) => `s+q${i}`),
      }),
    refusal: /gradients.*limit of 120000/,
  },
  "2000 constraints that say the same": {
    make: () => well("x", { constraints: range(2000, () => "x-0.5") }),
    refusal: /redundant than the limit of 200/,
  },
  "501 contacts that touch": {
    make: () =>
      many(502, kinetic(502), { contacts: range(501, (i) => ({ name: `c${i}`, gap: `q${i + 1}` })) }),
    refusal: /one instant than the limit of 500/,
  },
  "201 coordinates for radau": {
    make: () => ({ ...many(201, kinetic(201)), solver: { method: "radau" } }),
    refusal: /limit for radau is 200/,
  },
  "2001 constraints": {
    make: () => well("x", { constraints: range(2001, () => "x") }),
    refusal: /limit is 2000/,
  },
  "2001 events": {
    make: () => ({ ...well("x"), events: range(2001, () => ({ when: "x" })) }),
    refusal: /2000/,
  },
  "brackets 200 deep": { make: () => well(nested(199, "sin(")) },
  "brackets 201 deep": { make: () => well(nested(200, "(")), refusal: /200/ },
  "brackets 400,000 deep": { make: () => well(nested(4e5, "(")), refusal: /200/ },
  "a tower of 400,000 powers": { make: () => well(`${"x^".repeat(4e5)}x`), refusal: /200/ },
  "300,000 roots": { make: () => well(`${"√".repeat(3e5)}x`), refusal: /200/ },
  "900,000 signs": { make: () => well(`${"-".repeat(9e5)}x`), refusal: /200/ },
  "a name with 200,000 dots": { make: () => well(`x${"_dot".repeat(2e5)}`), refusal: /at most 4/ },
  "a name with 900,000 primes": { slow: true, make: () => well(`x${"'".repeat(9e5)}`), refusal: /at most 4/ },
  "definitions that double, sharing their parts": { make: () => chain(200, (d) => `sin(${d})*cos(${d})`) },
  "definitions that square 100 times": {
    make: () => chain(100, (d) => `${d}*${d}`),
    refusal: /power passes the limit/,
  },
  "derivatives of derivatives": {
    make: () => chain(200, (d) => `diff(sin(${d})*exp(${d}), x)`, "sin(x)"),
    refusal: GRAPH,
  },
  "a chain of _dot": {
    slow: true,
    make: () => chain(5000, (d) => `sin(${d}_dot)`, "sin(t)"),
    refusal: GRAPH,
  },
  "one large derivative, 90,000 times": {
    make: () =>
      well(
        sum(9e4, () => "diff(d,x)"),
        { definitions: { d: sum(5000, (i) => `sin(${i}x)`) } },
      ),
    refusal: GRAPH,
  },
  "a chain of 45,000 definitions": {
    slow: true,
    make: () => chain(45000, (d) => `sin(${d})`),
    refusal: GRAPH,
  },
  "a chain of growing sums": { slow: true, make: () => chain(25000, (d, i) => `${d}+sin(${i}x)`) },
  "a chain of growing products": {
    slow: true,
    make: () => chain(25000, (d, i) => `${d}*sin(${i + 1}x)`),
    refusal: GRAPH,
  },
  "a chain of 3000 switches": {
    make: () => chain(3000, (d) => `abs(${d}-1e-5)`),
    refusal: /switches.*limit is 1000/,
  },
  "a dense Lagrangian in 100 coordinates": {
    slow: true,
    make: () =>
      many(
        100,
        everyPair(100, (i, j) => `${101 - i}cos(q${i}-q${j})q${i}_dot*q${j}_dot`),
      ),
  },
  "a tangled Lagrangian in 100 coordinates": {
    make: () =>
      many(
        100,
        everyPair(100, (i, j) => `sin(${i + 1}s+q${j}_dot)*cos(s*q${j}+q${i}_dot)`),
        { definitions: { s: kinetic(100) } },
      ),
    refusal: GRAPH,
  },
  "a sum of 500,000 like terms": { slow: true, make: () => well(sum(5e5, () => "x")) },
  "a sum of 80,000 sines": { slow: true, make: () => well(sum(8e4, (i) => `sin(${i}x)`)), refusal: GRAPH },
  "a sum of 20,000 sines": { slow: true, make: () => well(sum(2e4, (i) => `sin(x+${i})`)) },
  "a product of 70,000 factors": {
    slow: true,
    make: () => well(range(7e4, (i) => `(x+${i})`).join("")),
    refusal: GRAPH,
  },
  "a huge power of a sum": { make: () => many(100, `${kinetic(100)}-(${sum(100, (i) => `q${i}`)})^1000`) },
  "50,000 parameters": {
    make: () =>
      well(
        sum(5e4, (i) => `k${i}`),
        parameters(5e4, () => 1),
      ),
  },
  "a chain of 50,000 parameters": {
    slow: true,
    make: () =>
      well(
        "k49999*x^2",
        parameters(5e4, (i) => (i ? `k${i - 1}` : 1)),
      ),
  },
  "a misspelling among 70,000 parameters": {
    slow: true,
    make: () =>
      well(
        "k1".repeat(24),
        parameters(7e4, () => 1),
      ),
    refusal: /not defined/,
  },
  "20,000 shapes": {
    make: () => well("x^2", { scene: range(2e4, (i) => ({ type: "mass", at: ["x", i] })) }),
    refusal: /limit/,
  },
  "ten million rows": { make: () => well("x^2"), options: { samples: 1e7 }, refusal: /too many rows/ },
};

/** Flushed blocks of raw deflate can be joined, so the gigabytes are never made. */
export function inflatingLink(gigabytes) {
  const block = deflateRawSync(Buffer.alloc(1e7, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const blocks = [...range(Math.round(100 * gigabytes), () => block), deflateRawSync("{}")];
  return `#s=${Buffer.concat(blocks).toString("base64url")}`;
}
