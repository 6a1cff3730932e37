"""Times SciPy's DOP853 on hand-derived equations, in plain Python as its users write them."""

import json
import math
import sys
import time

import scipy
from scipy.integrate import solve_ivp
from systems import SYSTEMS

TOLERANCE = 1e-12
RUNS = 2


def rising_through_zero(_t, state):
    return state[0]


rising_through_zero.direction = 1


def measure(name, parameters, duration, start, section, **_):
    rates, energy = SYSTEMS[name](math, **parameters)
    options = {"rtol": TOLERANCE, "atol": TOLERANCE, "events": rising_through_zero if section else None}
    seconds = []
    for _ in range(RUNS):
        began = time.perf_counter()
        solution = solve_ivp(lambda _t, y: rates(*y.tolist()), (0, duration), start, "DOP853", **options)
        seconds.append(time.perf_counter() - began)
        if not solution.success:
            sys.exit(solution.message)
    final = solution.y[:, -1].tolist()
    return {
        "setup": f"{scipy.__version__}, DOP853, {TOLERANCE}",
        "seconds": seconds,
        "steps": len(solution.t) - 1,
        "crossings": len(solution.t_events[0]) if section else 0,
        "energyError": abs(energy(*final) / energy(*start) - 1),
        "finalState": final,
    }


print(json.dumps(measure(**json.loads(sys.argv[1]))))
