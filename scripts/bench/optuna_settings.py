"""Optuna's TPE on generator settings, with the drift as a constraint and a pruner.

Usage: optuna_settings.py AXES_JSON SEED MAPS_A_TRIAL LIMIT
It asks its parent for each measurement, a line out and a line in, until that input ends. It starts from today's settings.
"""
import json
import sys
import warnings

import optuna

warnings.simplefilter("ignore")
optuna.logging.set_verbosity(optuna.logging.ERROR)
axes, seed, maps, limit = json.loads(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4])


def objective(trial):
    rungs = [0] * len(axes)
    for at, axis in sorted(enumerate(axes), key=lambda own: "when" in own[1]):
        if "when" in axis and rungs[axis["when"]["axis"]] != axis["when"]["rung"]:
            continue
        last = axis["size"] - 1
        rungs[at] = trial.suggest_int(str(at), 0, last) if axis["isOrdered"] else trial.suggest_categorical(str(at), range(last + 1))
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


sampler = optuna.samplers.TPESampler(seed=seed, multivariate=True, group=True, constraints_func=lambda trial: [trial.user_attrs["excess"]])
study = optuna.create_study(sampler=sampler, pruner=optuna.pruners.MedianPruner())
study.enqueue_trial({str(at): axis["today"] for at, axis in enumerate(axes)})
study.optimize(objective)
