"""Times heyoka's batch mode on many starts of one system."""

import json
import sys
import time

import heyoka
import numpy
from systems import SYSTEMS

LANES = 4


def measure(name, parameters, duration, tolerance, axis):
    """Each pair of values on the axis is a start at rest. The first coordinate changes fastest."""
    variables = heyoka.make_vars("a", "b", "c", "d")
    rates, _ = SYSTEMS[name](heyoka, **parameters)
    batches = numpy.array([[a, b, 0, 0] for b in axis for a in axis], float).reshape(-1, LANES, 4).transpose(0, 2, 1)
    integrator = heyoka.taylor_adaptive_batch(list(zip(variables, rates(*variables))), batches[0].copy(), tol=tolerance)
    ends = numpy.empty((len(batches), LANES))
    state = integrator.state

    def run():
        began = time.perf_counter()
        for i, batch in enumerate(batches):
            integrator.set_time(0.0)
            state[:] = batch
            integrator.propagate_until(float(duration))
            ends[i] = state[0]
        return time.perf_counter() - began

    run()
    print(json.dumps({"setup": f"{heyoka.__version__}, {LANES} lanes", "values": ends.ravel().tolist()}))
    for _ in sys.stdin:
        print(run())


measure(**json.loads(sys.argv[1]))
