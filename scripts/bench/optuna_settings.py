"""Optuna's TPE on generator settings, with the drift as a constraint and a pruner.

Usage: optuna_settings.py AXES_JSON SEED MAPS_A_TRIAL LIMIT
It asks its parent for each measurement, a line out and a line in, until that input ends.
"""
import json
import sys
import warnings

import optuna

warnings.simplefilter("ignore")
optuna.logging.set_verbosity(optuna.logging.ERROR)
sizes, seed, maps, limit = json.loads(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4])


def objective(trial):
    rungs = [trial.suggest_int(str(axis), 0, size - 1) for axis, size in enumerate(sizes)]
    done = 0
    for step, total in enumerate([maps // 4, maps // 2, maps]):
        print(json.dumps({"rungs": rungs, "more": total - done, "total": total}), flush=True)
        line = sys.stdin.readline()
        if not line:
            sys.exit()
        answer, done = json.loads(line), total
        trial.set_user_attr("excess", answer["drift"] - limit)
        # Only trials within the drift set the pruner's standard, or it would prune all those in favour of the others.
        if answer["drift"] <= limit:
            trial.report(answer["loss"], step)
        if total < maps and (answer["drift"] > 2 * limit or trial.should_prune()):
            raise optuna.TrialPruned()
    return answer["loss"]


sampler = optuna.samplers.TPESampler(seed=seed, multivariate=True, constraints_func=lambda trial: [trial.user_attrs["excess"]])
optuna.create_study(sampler=sampler, pruner=optuna.pruners.MedianPruner()).optimize(objective)
