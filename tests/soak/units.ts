// The same problem in other units and about another origin.

export const PLAIN = { length: 1, time: 1, mass: 1, origin: 0 };

/** From 1e-12 to 1e15 of each unit. Half of the origins are moved, by up to 1e5 of the problem's lengths. */
export function randomUnits(random) {
  const unit = () => 10 ** random.between(-12, 15);
  const origin = random.below(2) * random.pick([1, -1]) * 10 ** random.between(0, 5);
  return { length: unit(), time: unit(), mass: unit(), origin };
}

const mapValues = (object, change) =>
  object && Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/**
 * A typed scenario with numbers for parameters, rewritten in `units`. Its coordinates are lengths, but for those
 * named in `angles`. `plain(formula)` is a column that reads a formula of the original in the original's units.
 */
export function rescaled(scenario, { length, time, mass, origin }, angles = []) {
  const { model } = scenario;
  const energy = (mass * length ** 2) / time ** 2;
  const sizeOf = (name) => (angles.includes(name) ? 1 : length);
  const originOf = (name) => (angles.includes(name) ? 0 : origin * length);
  const isCoordinate = (name) => model.coordinates.includes(name);
  const parameters = { T: time, L: length, O: origin * length };

  const plainName = (name) => {
    const base = name.replace(/_dot$/, "");
    if (name === "t") return "(t/T)";
    if (/^energy$|_(work|lambda)$/.test(name)) return `(${name}/${energy})`;
    if (/_(force|friction(_[xyz])?)$/.test(name)) return `(${name}/${energy / length})`;
    if (/_slip(_[xyz])?$/.test(name)) return `(${name}*T/L)`;
    if (name.startsWith("p_")) return `(${name}/${(energy * time) / sizeOf(name.slice(2))})`;
    if (!isCoordinate(base)) return name;
    if (base !== name) return angles.includes(base) ? `(${name}*T)` : `(${name}*T/L)`;
    return angles.includes(name) ? name : `((${name} - O)/L)`;
  };
  const plain = (formula) => String(formula).replace(/(?<![\w.])[A-Za-z]\w*/g, plainName);
  const times = (factor, formula) => formula && `${factor}*(${plain(formula)})`;
  // The load of a constraint keeps its `abs` outermost.
  const loadOf = (normal) =>
    String(normal).startsWith("abs(")
      ? `abs(${times(energy / length, normal.slice(3))})`
      : times(energy / length, normal);
  const startOf = (value, name) => {
    const base = name.replace(/_dot$/, "");
    if (name === "energy") return value * energy;
    if (name.startsWith("p_")) return (value * energy * time) / sizeOf(name.slice(2));
    return base === name ? value * sizeOf(name) + originOf(name) : (value * sizeOf(base)) / time;
  };

  const velocityOf = (value, name) => times(sizeOf(name.replace(/_dot$/, "")) / time, value);

  const { solver, events, initial, duration } = scenario;
  const changed = {
    model: {
      coordinates: model.coordinates,
      parameters: { ...model.parameters, ...parameters },
      lagrangian: times(energy, model.lagrangian),
      hamiltonian: times(energy, model.hamiltonian),
      dissipation: times(energy / time, model.dissipation),
      forces: mapValues(model.forces, (force, name) => times(energy / sizeOf(name), force)),
      constraints: model.constraints?.map((constraint) =>
        constraint.equation
          ? {
              ...constraint,
              equation: plain(constraint.equation),
              while: constraint.while && plain(constraint.while),
            }
          : plain(constraint),
      ),
      contacts: model.contacts?.map((contact) => ({ ...contact, gap: times("L", contact.gap) })),
      friction: model.friction?.map((friction) => ({
        ...friction,
        slip: times(length / time, friction.slip),
        normal: loadOf(friction.normal),
      })),
    },
    initial: mapValues(initial, startOf),
    duration: duration * time,
    events: events?.map((event) => ({
      ...event,
      when: plain(event.when),
      set: mapValues(event.set, velocityOf),
    })),
    solver: solver?.step ? { ...solver, step: solver.step * time } : solver,
  };
  return { scenario: JSON.parse(JSON.stringify(changed)), plain };
}
