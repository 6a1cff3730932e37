import assert from "node:assert/strict";
import { test } from "node:test";
import { probeOf, probing, readsAs, refusalOf, rowsOf } from "./support.ts";

const SPELLINGS = {
  LaTeX: String.raw`
    \tfrac12 m\dot x^2 - \dfrac{k}{2}x^2 ⇒ m*x'^2/2 - k*x^2/2
    \frac mk\dot{\theta}_1^2 + \dot\theta^2_2 + \dot{\theta_1} ⇒ m/k*theta1'^2 + theta2'^2 + theta1'
    m_1l_1^2{\dot{\theta}}_{1}^{2} + m_2gx_{\mathrm{cm}} ⇒ m1*l1^2*theta1'^2 + m_2*g*x_cm
    \left(\frac{d\theta}{dt}\right)^2 + \frac{\mathrm{d}^2 x}{\mathrm{d}t^2} + {{\rm d}y \over {\rm d}t} ⇒ theta'^2 + x'' + y'
    \frac{d}{dt}\big(x y\big) + \frac{\partial}{\partial x}\Bigl[x^3\Bigr] + \dv{x}{t} ⇒ (x*y)' + 3*x^2 + x'
    $$\mathcal L = T - V = \ell^2\dot\varphi^2\sin^2\vartheta.$$ ⇒ l^2*phi'^2*sin(theta)^2
    \[ L(x,\dot x) = \sqrt[3]{x} + \sqrt2 e^{-at}, \qquad (2.1) \] ⇒ x^(1/3) + sqrt(2)*exp(-a*t)
    \begin{align*} L &= T - V \\ &= x \cdot y \nonumber \\[2pt] &\quad + 2\times10^{-1} \label{a} \end{align*} ⇒ x*y + 0.2
    \cos\omega t + \sin 2\theta\,\dot x + \cos\frac{\theta}{2} + \sin\theta\cos\phi(1+x) ⇒ cos(omega*t) + sin(2*theta)*x' + cos(theta/2) + sin(theta)*cos(phi)*(1+x)
    \sin^{2}{\left(\theta{\left(t \right)} \right)} \frac{d}{d t} \theta_{1}{\left(t \right)} ⇒ sin(theta)^2*theta1'
    \ln|x - 2| + \log_{10} x + \log_2 y + \left\lvert x-y\right\rvert ⇒ log(abs(x-2)) + log10(x) + log(y)/log(2) + abs(x-y)
    x^{\prime 2} + y^\prime + \sin 30^\circ + x^2y ⇒ x'^2 + y' + 1/2 + x^2*y
    mglcos(\theta) + mg\,sin\theta_1 + \operatorname{sgn}(x) ⇒ m*g*l*cos(theta) + m*g*sin(theta1) + 1
    L = 1 2 m x ˙ 2 {\displaystyle L={\tfrac {1}{2}}m{\dot {x}}^{2}} ⇒ m*x'^2/2
    \underbrace{m\dot x^2}_{\text{kinetic}} - x^2(t) ⇒ m*x'^2 - x^2`,
  Python: `
    sp.Rational(1, 2)*m*x.diff(t)**2 + sym.cos(theta(t)) ⇒ m*x'^2/2 + cos(theta)
    Derivative(x(t), (t, 2)) + Derivative(y(t), t, t) + Abs(x(t) - 2) ⇒ x'' + y'' + abs(x - 2)
    L = S(1)/2*(l*sp.sin(theta)).diff(t)**2  # the bob ⇒ (l*sin(theta))'^2/2
    np.arctan2(y, x) + math.log(x, 2) + np.pi*np.e**x + np.square(y) ⇒ atan2(y, x) + log(x)/log(2) + pi*exp(x) + y^2
    return .5*self.m*dtheta**2 - np.hypot(x, y) + theta1_d**2 ⇒ m*theta'^2/2 - sqrt(x^2 + y^2) + theta1'^2
    thetadot1**2 + theta_dot_2*xdot - -x**-2 ⇒ theta1'^2 + theta2'*x' + x^-2`,
  "MATLAB and Maple": `
    L = 1./2.*m.*diff(x,t).^2 + diff(y(t),t,2) + sind(30); % energy ⇒ m*x'^2/2 + y'' + 1/2
    0.5*m*diff(x)^2 + diff(l*cos(theta), t) ⇒ m*x'^2/2 + (l*cos(theta))'
    2.^x.*y ⇒ 2^x*y
    L := (1/2)*m[1]*(diff(theta[1](t), t))^2 + diff(x(t), t$2): ⇒ m1*theta1'^2/2 + x''
    D(x)(t)*(D(y))(t) + (D@@2)(x)(t) + arctan(y(t), x(t))*Pi + theta__2(t); ⇒ x'*y' + x'' + atan2(y, x)*pi + theta2`,
  Mathematica: String.raw`
    L = m/2 x'[t]^2 + k/2 Cos[\[Theta][t]]^2 // Simplify ⇒ m*x'^2/2 + k*cos(theta)^2/2
    D[l Sin[θ[t]], t] + D[x[t], {t, 2}] + Derivative[1][y][t]^2 ⇒ (l*sin(theta))' + x'' + y'^2
    Subscript[m, 1] Subscript[\[Theta], 1]'[t]^2 + Derivative[1][Subscript[θ, 2]][t] ⇒ m1*theta1'^2 + theta2'
    ArcTan[x[t], y[t]] + Log[2, x[t]] + Sqrt[Pi] E^(-a t) + 1.5*^-1 (* small *) ⇒ atan2(y, x) + log(x)/log(2) + sqrt(pi)*exp(-a*t) + 0.15
    L[t_] := \[Theta]1'[t] (x[t] + 1) + Sin[30 Degree]; ⇒ theta1'*(x + 1) + 1/2`,
  "a book": `
    ℒ = ½m₁l₁²θ̇₁² + ¼kẋẏ − mgℓ(1 − cos θ). ⇒ m1*l1^2*theta1'^2/2 + k*x'*y'/4 - m*g*l*(1 - cos(theta))
    sin²θ φ̇² + mgxsinθcosφ + cosωt ⇒ sin(theta)^2*phi'^2 + m*g*x*sin(theta)*cos(phi) + cos(omega*t)
    1/2 m (dx/dt)² + d²y/dt² + dθ/dt + d/dt(xy) ⇒ m*x'^2/2 + y'' + theta' + (x*y)'
    1/2 m xdot^2 - kx^2 + m_1gl_1 + e^(-at) ⇒ m*x'^2/2 - k*x^2 + m1*g*l1 + exp(-a*t)
    𝐿 = ½𝑚(𝑥̇² + 𝑦̇²) − 𝑚·𝑔·𝑦 + √(kx) ⇒ m*(x'^2 + y'^2)/2 - m*g*y + sqrt(k*x)`,
};

for (const [notation, table] of Object.entries(SPELLINGS)) {
  for (const [text, meant] of rowsOf(table)) test(`${notation}: ${text}`, () => readsAs(text, meant));
}

const DOUBTFUL = String.raw`
  \cos kx ⇒ cos(k*x) ⇒ cos(k)*x
  \sin\theta/2 ⇒ sin(theta/2) ⇒ sin(theta)/2
  \cos\theta^2 ⇒ cos(theta)^2 ⇒ cos(theta^2)
  \cos 2(x-y) ⇒ cos(2*(x-y)) ⇒ cos(2)*(x-y)
  \cos\omega(t-a) ⇒ cos(omega*(t-a)) ⇒ cos(omega)*(t-a)
  \tan^{-1} x ⇒ atan(x) ⇒ 1/tan(x)
  \dot x^2/2m ⇒ x'^2/(2*m) ⇒ x'^2*m/2
  \dot{x^2} ⇒ x'^2 ⇒ (x^2)'
  \frac{d}{dt} x y ⇒ x'*y ⇒ (x*y)'
  \ell{x+y} ⇒ l*(x+y) ⇒ l*x+y
  mgasinθ ⇒ m*g*asin(theta) ⇒ m*g*a*sin(theta)
  e^-at ⇒ exp(-a*t) ⇒ exp(-a)*t
  ½kx2 ⇒ k*x^2/2 ⇒ k*x
  mgx (3) ⇒ m*g*x ⇒ 3*m*g*x
  x.^y.^2 ⇒ (x^y)^2 ⇒ x^(y^2)`;

for (const [text, ...readings] of rowsOf(DOUBTFUL)) {
  test(`two readings: ${text}`, () => {
    const { fixes, field, reason } = refusalOf(probing(text));
    assert.equal(field, "model.definitions.probe");
    assert.match(reason, /two readings/);
    const values = (formulas) => formulas.map((formula) => probeOf(probing(formula)).toPrecision(10));
    assert.deepEqual(values(fixes.map(({ formula }) => formula)), values(readings));
  });
}

test("letters that split in two ways are two readings, but not in LaTeX", () => {
  const more = { parameters: { ml: 5 } };
  const { fixes } = refusalOf(probing("½mlx", more));
  assert.deepEqual(fixes.map(({ formula }) => formula).sort(), ["1/2*m*l*x", "1/2*ml*x"]);
  assert.equal(refusalOf(probing("½ml²cosθ", more)).fixes.length, 2);
  readsAs("\\frac12 mlx", "m*l*x/2", more);
  readsAs("\\frac12 \\mathrm{ml}\\,x", "ml*x/2", more);
});

const REFUSED = String.raw`
  T = \dot x^2, \quad V = mgx ⇒ more than one formula
  T = m*x**2; V = m*g*x ⇒ more than one formula
  m\ddot x = -kx ⇒ equation
  x = \ell\sin\theta ⇒ this gives x
  \int x\,dt ⇒ no counterpart
  np.sinc(x) ⇒ no counterpart
  9.81\,\mathrm{m} ⇒ units
  \dot{\vec x}^2 ⇒ written as a vector
  \frac{dx}{dt^2} ⇒ not a derivative
  x(t)*x(t - 1)**2 ⇒ not a function
  \frac12 mqx ⇒ "q" is not defined
  \phi + \varphi ⇒ "varphi" is not defined
  xdot**2 - k*dx**2 ⇒ "dx" is not defined
  \sum_i x_i ⇒ needs its range
  \frac{x}{ ⇒ missing`;

for (const [text, pattern] of rowsOf(REFUSED))
  test(`refused: ${text}`, () => assert.match(refusalOf(probing(text)).reason, new RegExp(pattern)));
