"""Fits ratings to files of saved games with statsmodels, as an outside check of `dots report`."""

import json
import math
import sys
from pathlib import Path

import numpy as np
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM

lines = [json.loads(line) for path in sys.argv[1:] for line in Path(path).read_text().splitlines()]
games = [line for line in lines if "game" in line]
names = sorted({name for game in games for name in game["players"]})
seats = np.array([[(n == g["players"][0]) - (n == g["players"][1]) for n in names] for g in games])
points = np.array([{1: 1.0, None: 0.5, 2: 0.0}[game["winner"]] for game in games])

# The last rating is minus the sum of the others, so that the mean is zero.
basis = np.vstack([np.eye(len(names) - 1), -np.ones(len(names) - 1)])
fit = GLM(points, seats @ basis, family=Binomial()).fit(tol=1e-12)
contrasts = fit.t_test(basis * 400 / math.log(10))
figures = zip(names, contrasts.effect, contrasts.conf_int(), strict=True)
print(json.dumps({name: {"rating": elo, "rating_error": high - elo} for name, elo, (_, high) in figures}))
