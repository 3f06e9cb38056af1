"""Optuna's TPE on the weights, for what a bot answers.

Usage: optuna_plays.py FILE
In the file, each map is a list of its levels, and each level its terms and then the bot's answer. For each peer this prints
a line: after each trial the plays so far, those of them that were different levels, and the best weights.
"""
import json
import sys
import warnings

import numpy
import optuna

warnings.simplefilter("ignore")
optuna.logging.set_verbosity(optuna.logging.ERROR)
with open(sys.argv[1]) as file:
    given = json.load(file)
MAPS = [numpy.array(levels) for levels in given["maps"]]
NAMES = [str(term) for term in range(len(given["start"]))]


def tune(maps, power, prunes):
    plays, levels, steps, best = [0], set(), [], {"answers": [-numpy.inf] * maps}

    def objective(trial):
        weights = numpy.array([trial.suggest_float(name, 0, 1) for name in NAMES]) ** power
        answers = []
        for at, rows in enumerate(MAPS[:maps]):
            row = int(numpy.argmax(rows[:, :-1] @ weights))
            plays[0] += 1
            levels.add((at, row))
            answers.append(rows[row, -1])
            if prunes:
                # This pruner pairs a trial with the best one map by map, as we do.
                trial.report(answers[-1], at)
                if at + 1 in (maps // 8, maps // 4, maps // 2) and trial.should_prune():
                    return numpy.mean(best["answers"]) + numpy.mean(answers) - numpy.mean(best["answers"][: at + 1])
        if numpy.mean(answers) > numpy.mean(best["answers"]):
            best.update(answers=answers, weights=list(weights))
        return numpy.mean(answers)

    study = optuna.create_study(
        direction="maximize",
        sampler=optuna.samplers.TPESampler(seed=given["seed"], multivariate=True, n_startup_trials=6),
        pruner=optuna.pruners.WilcoxonPruner(p_threshold=0.2),
    )
    study.enqueue_trial({name: weight ** (1 / power) for name, weight in zip(NAMES, given["start"])})
    study.optimize(objective, n_trials=given["trials"], callbacks=[lambda *_: steps.append([plays[0], len(levels), best["weights"]])])
    return steps


for peer in given["peers"]:
    print(json.dumps(tune(**peer)))
