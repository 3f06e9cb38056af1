"""Optuna's TPE on the settings of one floor after another.

Its parent writes a line for each floor: the ranges, the settings to try first, the number of trials and a seed.
It answers with a line for each trial's settings, and reads how far that trial lies from the curve.
"""
import json
import sys

import optuna

optuna.logging.set_verbosity(optuna.logging.ERROR)

while line := sys.stdin.readline():
    floor = json.loads(line)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=floor["seed"]))
    for settings in floor["first"]:
        study.enqueue_trial(settings)
    for _ in range(floor["trials"]):
        trial = study.ask()
        print(json.dumps({name: trial.suggest_int(name, *ends) for name, ends in floor["ranges"].items()}), flush=True)
        study.tell(trial, float(sys.stdin.readline()))
