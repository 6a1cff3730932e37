import { test } from "node:test";
import { engine } from "../engine/support.ts";
import { readsAs, rowsOf } from "./support.ts";

const STRUCTURES = {
  parameters: { N: 3, B: "(1, 2, 4)", "c[1..3]": [2, 3, 5] },
  definitions: { r: "(x, y, theta)", "q[i=1..N]": "x^i", "s[i=1..N]": "(i x, y^i)", "U(z)": "z^3" },
};

const PASTED = String.raw`
  \dot{\vec r}\cdot m\vec B\times\vec r + \frac{k}{r} + \|\mathbf B\| ⇒ m*dot(r', cross(B, r)) + k/|r| + |B|
  \sum_{i=1}^{N-1} \frac12 c_i(q_{i+1}-q_i)^2 + \dot q_N + q_1 ⇒ sum(c[i]*(q[i+1]-q[i])^2/2, i=1..N-1) + q3' + q1
  \sum_{i<j}\frac{1}{|\vec s_i - \vec s_j|} ⇒ 1/|s1 - s2| + 1/|s1 - s3| + 1/|s2 - s3|
  \begin{cases} x^2, & \text{if } x<0 \\ U'(y) & 0 \le x < 9 \\ 1 & \text{otherwise} \end{cases} ⇒ 3*y^2
  Piecewise((x**2, (x < 0) | (y > 0)), (1, True)) + sum(q[i] for i in range(1, N)) ⇒ x^2 + q1 + q2
  Sum[Subscript[q, i]'[t]^2, {i, N}] + If[x[t] > 0, U[x[t]], 1] + r.B ⇒ q1'^2 + q2'^2 + q3'^2 + x^3 + dot(r, B)`;

for (const [text, meant] of rowsOf(PASTED)) test(text, () => readsAs(text, meant, STRUCTURES));

const OWN = [
  "sum(c[i] q[j]'^2, i=1..N, j=i..N) m + sum(s[i]_x + s[i]_y', i=1..2)",
  "r'·(B×r)/2 + |r|^2 + (r + B)_z + r_y + (1, x, 0)·B",
  "if(0 < x <= 9 and not y >= 9, U'(x), U(y)) + if(x < 0 or y < 0, 1, 2) m + (x > 0) k",
];

for (const formula of OWN) {
  test(`typeset, ${formula} reads back`, () =>
    readsAs(engine.typeset(formula, { names: ["c[]", "q[]", "s[]", "U()"] }), formula, STRUCTURES));
}
