"""Times SciPy's least_squares over solve_ivp on a damped pendulum, as its users write it."""

import json
import math
import sys
import time

import numpy
import scipy
from scipy.integrate import solve_ivp
from scipy.optimize import least_squares

RUNS = 2


def fit(times, readings, guess, spans):
    """Fits ever more of the rows, each span from the values of the last."""

    def residuals(values, rows):
        k, b, *start = values

        def rates(_t, state):
            return state[1], -k * math.sin(state[0]) - b * state[1]

        run = solve_ivp(rates, (0, times[rows - 1]), start, "DOP853", times[:rows], rtol=1e-9, atol=1e-9)
        return run.y[0] - readings[:rows]

    seconds = []
    for _ in range(RUNS):
        began = time.process_time()
        values = guess
        for rows in spans:
            found = least_squares(residuals, values, args=(rows,), x_scale="jac")
            values = found.x
        seconds.append(time.process_time() - began)
    return {"seconds": min(seconds), "values": values.tolist(), "rms": math.sqrt(2 * found.cost / len(times))}


problem = json.loads(sys.argv[1])
data = numpy.array(problem["times"]), numpy.array(problem["readings"]), problem["guess"]
print(json.dumps({"version": scipy.__version__, **fit(*data, problem["spans"])}))
