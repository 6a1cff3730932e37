"""The workloads' equations, derived by hand. `lib` supplies sin and cos, of numbers or of expressions."""

import itertools


def elastic_pendulum(lib, l0, k, m, g):
    sin, cos = lib.sin, lib.cos

    def rates(x, theta, x_dot, theta_dot):
        r = l0 + x
        x_ddot = r * theta_dot**2 + g * cos(theta) - k / m * x
        theta_ddot = -(g * sin(theta) + 2 * x_dot * theta_dot) / r
        return [x_dot, theta_dot, x_ddot, theta_ddot]

    def energy(x, theta, x_dot, theta_dot):
        r = l0 + x
        return m * (x_dot**2 + (r * theta_dot) ** 2) / 2 - m * g * r * cos(theta) + k * x**2 / 2

    return rates, energy


def double_pendulum(lib, g):
    sin, cos = lib.sin, lib.cos

    def rates(a, b, a_dot, b_dot):
        s, c = sin(a - b), cos(a - b)
        inner = -s * b_dot**2 - 2 * g * sin(a)
        outer = s * a_dot**2 - g * sin(b)
        a_ddot = (inner - c * outer) / (2 - c**2)
        return [a_dot, b_dot, a_ddot, outer - c * a_ddot]

    def energy(a, b, a_dot, b_dot):
        return a_dot**2 + b_dot**2 / 2 + a_dot * b_dot * cos(a - b) - g * (2 * cos(a) + cos(b))

    return rates, energy


def henon_heiles(_lib):
    def rates(x, y, x_dot, y_dot):
        return [x_dot, y_dot, -x - 2 * x * y, y**2 - y - x**2]

    def energy(x, y, x_dot, y_dot):
        return (x_dot**2 + y_dot**2 + x**2 + y**2) / 2 + x**2 * y - y**3 / 3

    return rates, energy


def lattice(_lib):
    def stretches(state):
        y = state[: len(state) // 2]
        return [y[0], *(right - left for left, right in itertools.pairwise(y)), -y[-1]]

    def rates(*state):
        pulls = [d + d * d**2 for d in stretches(state)]
        return [*state[len(state) // 2 :], *(right - left for left, right in itertools.pairwise(pulls))]

    def energy(*state):
        return sum(v**2 / 2 for v in state[len(state) // 2 :]) + sum(d**2 / 2 + d**4 / 4 for d in stretches(state))

    return rates, energy


def planets(lib, **named_masses):
    """For heyoka alone, whose sums of many terms it uses."""
    masses = list(named_masses.values())
    size = 3 * len(masses)

    def pairs(state):
        for i, j in itertools.combinations(range(len(masses)), 2):
            yield i, j, [state[3 * j + axis] - state[3 * i + axis] for axis in range(3)]

    def rates(*state):
        pulls = [[] for _ in range(size)]
        for i, j, apart in pairs(state):
            over_cube = lib.sum([d**2 for d in apart]) ** -1.5
            for axis, d in enumerate(apart):
                pulls[3 * i + axis].append(masses[j] * (d * over_cube))
                pulls[3 * j + axis].append(-masses[i] * (d * over_cube))
        return [*state[size:], *(lib.sum(terms) for terms in pulls)]

    def energy(*state):
        kinetic = sum(masses[i // 3] * v**2 / 2 for i, v in enumerate(state[size:]))
        return kinetic - sum(masses[i] * masses[j] / lib.hypot(*apart) for i, j, apart in pairs(state))

    return rates, energy


SYSTEMS = {
    "elastic-pendulum": elastic_pendulum,
    "double-pendulum": double_pendulum,
    "henon-heiles": henon_heiles,
    "lattice": lattice,
    "planets": planets,
}
