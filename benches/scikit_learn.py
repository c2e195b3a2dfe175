"""Times scikit-learn's MLP on a learning curve, refitted at each point, and prints its errors.

    python benches/scikit_learn.py SCENARIO.json DATA.csv [TRIALS]

The scenario names the inputs and the class, and gives the length of a trial and of a block. At each
point a new MLP, with 32 units on one-hot inputs, is fitted by L-BFGS to all the rows before a block,
and tested on that block. The trials are shared between two processes, as the page's are between
two workers. It needs `pip install scikit-learn`.
"""

import csv
import json
import sys
import time
import warnings

import numpy as np
from joblib import Parallel, delayed
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import OneHotEncoder

PROCESSES = 2


def input_names(node):
    if "same" in node:
        return []
    if not node.get("children"):
        return [node["name"]]
    return [name for child in node["children"] for name in input_names(child)]


def read_rows(path, target):
    with open(path, newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    names = input_names(target)
    inputs = [[row[name] for name in names] for row in rows]
    classes = np.array([row[target["name"]] for row in rows])
    return OneHotEncoder(sparse_output=False).fit_transform(inputs), classes


def errors_in_trial(inputs, classes, starts, block, trial):
    warnings.simplefilter("ignore", ConvergenceWarning)
    order = np.random.default_rng(trial).permutation(len(classes))
    errors = []
    for start in starts:
        seen = order[:start]
        tested = order[start : start + block]
        model = MLPClassifier((32,), solver="lbfgs", random_state=trial)
        model.fit(inputs[seen], classes[seen])
        errors.append(1 - model.score(inputs[tested], classes[tested]))
    return errors


def main(scenario_path, data_path, trials=20):
    with open(scenario_path, encoding="utf-8") as file:
        scenario = json.load(file)
    inputs, classes = read_rows(data_path, scenario["target"])
    block = scenario.get("block", 100)
    starts = range(block, scenario.get("examples", 1000), block)

    def run(parallel, trials):
        trial = delayed(errors_in_trial)
        return parallel(trial(inputs, classes, starts, block, at) for at in range(trials))

    with Parallel(n_jobs=PROCESSES) as parallel:
        # Starting the processes and importing the library are not timed.
        run(parallel, PROCESSES)
        began = time.perf_counter()
        errors = np.array(run(parallel, int(trials)))
        seconds = time.perf_counter() - began

    print("examples,error,se")
    for start, column in zip(starts, errors.T):
        se = column.std(ddof=1) / np.sqrt(len(column))
        print(f"{start + block},{column.mean():.4f},{se:.4f}")
    print(f"{trials} trials took {seconds:.2f} s on {PROCESSES} processes.")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
