"""Times heyoka's Taylor integrator on hand-derived equations, with its default, fully unrolled code."""

import json
import math
import sys
import time

import heyoka
from systems import SYSTEMS

TOLERANCE = 1e-15


def build(name, parameters, start, section, crossings):
    variables = heyoka.make_vars(*(f"v{i}" for i in range(len(start))))
    rates, _ = SYSTEMS[name](heyoka, **parameters)
    events = []
    if section:
        record = lambda _integrator, t, _sign: crossings.append(t)
        events.append(heyoka.nt_event(variables[0], record, direction=heyoka.event_direction.positive))
    system = list(zip(variables, rates(*variables)))
    return heyoka.taylor_adaptive(system, [float(value) for value in start], tol=TOLERANCE, nt_events=events)


def measure(name, parameters, duration, start, section, cold_runs):
    crossings = []
    cold = []
    for _ in range(cold_runs):
        heyoka.llvm_state.clear_memcache()
        began = time.perf_counter()
        integrator = build(name, parameters, start, section, crossings)
        integrator.propagate_until(float(duration))
        cold.append(time.perf_counter() - began)

    def run():
        crossings.clear()
        integrator.time = 0.0
        integrator.state[:] = start
        began = time.perf_counter()
        steps = integrator.propagate_until(float(duration))[3]
        return time.perf_counter() - began, steps

    _, steps = run()
    _, energy = SYSTEMS[name](math, **parameters)
    final = integrator.state.tolist()
    result = {
        "setup": f"{heyoka.__version__}, {TOLERANCE}",
        "coldSeconds": cold,
        "steps": steps,
        "crossings": len(crossings),
        "energyError": abs(energy(*final) / energy(*start) - 1),
        "finalState": final,
    }
    print(json.dumps(result))
    for _ in sys.stdin:
        print(run()[0])


measure(**json.loads(sys.argv[1]))
