"""Records the points that SciPy's Nelder-Mead visits, for the tests to follow. Needs SciPy."""

import json
from math import sin
from pathlib import Path

import scipy
from scipy.optimize import minimize

FUNCTIONS = {
    "bowl": (4, lambda x: sum((i + 1) * (v - 0.3 * i) ** 2 for i, v in enumerate(x))),
    "rosenbrock": (3, lambda x: sum(100 * (b - a * a) ** 2 + (1 - a) ** 2 for a, b in zip(x, x[1:]))),
    # Rings of ridges, which make the simplex shrink.
    "ripples": (2, lambda x: sin(40 * (x[0] ** 2 + 2 * x[1] ** 2)) + x[0] ** 2 + 0.3 * x[1]),
}

traces = {}
for name, (size, function) in FUNCTIONS.items():
    start = [-0.7 + 0.37 * i for i in range(size)]
    simplex = [start] + [[v + (0.9 + 0.11 * i) * (i == j) for j, v in enumerate(start)] for i in range(size)]
    points = []
    options = {"adaptive": True, "initial_simplex": simplex, "xatol": 1e-4, "fatol": float("inf"), "maxfev": 5000}
    minimize(lambda x: points.append(list(x)) or function(x), start, method="Nelder-Mead", options=options)
    traces[name] = {"simplex": simplex, "points": points}

target = Path(__file__).parent.parent / "test/fixtures/scipy-traces.json"
target.write_text(json.dumps({"scipy": scipy.__version__, "traces": traces}) + "\n")
