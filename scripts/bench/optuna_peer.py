"""The peer: Optuna's TPE on a vectorised NumPy objective. Prints one measurement as JSON.

Usage: optuna_peer.py TABLE picks | optuna_peer.py TABLE tune SEED [DATABASE]
"""

import json
import sys
import time

import numpy as np
import optuna

with open(sys.argv[1]) as file:
    table = json.load(file)

# One row a map, padded with copies of its first room, which argmax never prefers. This beats reduceat on ragged rows.
first = np.array(table["first"])
counts = np.diff(first)
places = np.arange(counts.max())
rows = first[:-1, None] + np.where(places < counts[:, None], places, 0)
terms = np.array(table["terms"]).reshape(-1, 5)[rows.ravel()]
losses = np.array(table["loss"], dtype=float)[rows].ravel()
offsets = np.arange(len(counts)) * len(places)


def loss(weights):
    picks = (terms @ weights).reshape(len(counts), -1).argmax(axis=1)
    return losses[offsets + picks].mean()


def objective(trial):
    weights = np.array([trial.suggest_float(f"w{term}", 0, 1) for term in range(5)])
    return loss(weights / weights.sum())


if sys.argv[2] == "picks":
    proposals = np.random.default_rng(1).dirichlet(np.ones(5), 300)
    began = time.perf_counter()
    for proposal in proposals:
        loss(proposal)
    print(json.dumps({"seconds": (time.perf_counter() - began) / len(proposals)}))
else:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    url = f"sqlite:///{sys.argv[4]}" if len(sys.argv) > 4 else None
    # Storage modules load on first use, which is start-up and is not counted.
    optuna.create_study(storage=url and "sqlite://")
    began = time.perf_counter()
    study = optuna.create_study(storage=url, sampler=optuna.samplers.TPESampler(seed=int(sys.argv[3])))
    study.optimize(objective, n_trials=200)
    print(json.dumps({"seconds": time.perf_counter() - began, "weights": list(study.best_params.values())}))
