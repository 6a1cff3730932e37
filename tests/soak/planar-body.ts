// A rigid body in the plane among rough walls, both as a scenario and in numbers.

export const G = 9.81;

/** The body's `point`, rounded by `radius`, against a wall whose tangent is turned by `tilt` from the x axis. */
function touch([along, up], radius, { tilt, offset, restitution, ...grip }) {
  const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)];
  // The arm from the centre to the point, along the wall's tangent and its normal.
  const ahead = (q) => along * Math.cos(q[2] - tilt) - up * Math.sin(q[2] - tilt);
  const above = (q) => along * Math.sin(q[2] - tilt) + up * Math.cos(q[2] - tilt);
  const turn = `(a - (${tilt}))`;
  const aheadText = `((${along})*cos${turn} - (${up})*sin${turn})`;
  const aboveText = `((${along})*sin${turn} + (${up})*cos${turn})`;
  return {
    restitution,
    grip,
    ...grip,
    gap: (q) => cos * q[1] - sin * q[0] + above(q) - radius - offset,
    normal: (q) => [-sin, cos, ahead(q)],
    tangents: (q) => [[cos, sin, radius - above(q)]],
    gapText: `${cos}*y - (${sin})*x + ${aboveText} - (${radius + offset})`,
    slipText: `${cos}*x_dot + (${sin})*y_dot + (${radius} - ${aboveText})*a_dot`,
    travelText: `${cos}*x + (${sin})*y + ${aheadText} + ${radius}*a`,
  };
}

/**
 * The body starts at x = 0, `lift` above the first wall. Its `inertia` is per unit of mass. A wall with no `kinetic`
 * is smooth.
 */
export function planarBody({ mass, inertia, points, radius = 0 }, walls, start, lift) {
  const touches = walls.flatMap((wall) => points.map((point) => touch(point, radius, wall)));
  const lowest = Math.min(...touches.slice(0, points.length).map(({ gap }) => gap([0, 0, start.a ?? 0])));
  const rough = [...touches.entries()].filter(([, { kinetic }]) => kinetic !== undefined);
  const model = {
    coordinates: ["x", "y", "a"],
    lagrangian: `${mass}*((x_dot^2 + y_dot^2 + ${inertia}*a_dot^2)/2 - ${G}*y)`,
    contacts: touches.map(({ gapText, restitution }, i) => ({ name: `c${i}`, gap: gapText, restitution })),
    friction: rough.map(([i, { slipText, grip }]) => ({
      name: `f${i}`,
      slip: slipText,
      normal: `c${i}_force`,
      ...grip,
    })),
  };
  const initial = { x: 0, y: (lift - lowest) / Math.cos(walls[0].tilt), ...start };
  return {
    scenario: { model, initial, duration: 1.5 },
    angles: ["a"],
    redundant: touches.length > 1,
    travel: Object.fromEntries(rough.map(([i, { travelText }]) => [`f${i}`, [travelText]])),
    mechanism: { masses: [mass, mass, mass * inertia], force: () => [0, -mass * G, 0], touches },
  };
}
