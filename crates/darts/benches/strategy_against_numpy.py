"""Times `chalker darts aim` and a NumPy solver that tries every aim in every state.

    cargo build --release && python3 crates/darts/benches/strategy_against_numpy.py [SCORE [SIGMA]]

Needs numpy and scipy. Both find the fewest expected visits from SCORE (501), double out, on the standard
board. SIGMA (15) is MM or X,Y,RHO. Chalker is timed as a whole process. From 501 NumPy takes minutes.
"""

import json
import math
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import erf

Floats = NDArray[np.float64]

CHALKER = Path(__file__).resolve().parents[3] / "target/release/chalker"
CLOCKWISE = [20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5]
RADII = np.array([0, 6.35, 15.9, 99, 107, 162, 170.0])
FURTHEST_AIM = 225
# A bed is (multiplier, number). The two arrays end with a miss.
BEDS = [(multiplier, number) for multiplier in (1, 2, 3) for number in range(1, 21)] + [(2, 25), (1, 25)]
POINTS = np.array([multiplier * number for multiplier, number in BEDS] + [0])
IS_DOUBLE = np.array([multiplier == 2 for multiplier, _ in BEDS] + [False])


def covariance(sigma: str) -> Floats:
    x, y, rho = map(float, sigma.split(",") if "," in sigma else (sigma, sigma, "0"))
    return np.array([[x * x, rho * x * y], [rho * x * y, y * y]])


def every_aim() -> Floats:
    axis = range(-FURTHEST_AIM, FURTHEST_AIM + 1)
    return np.array([(x, y) for x in axis for y in axis if x * x + y * y <= FURTHEST_AIM**2], float)


def hit_chances(aims: Floats, scatter: Floats) -> Floats:
    """A row for each aim, a column for each bed: closed form along rays, Gauss-Legendre across sectors."""
    inverse = np.linalg.inv(scatter)
    norm = 1 / (2 * math.pi * math.sqrt(np.linalg.det(scatter)))
    nodes, weights = np.polynomial.legendre.leggauss(32)
    at_centre = np.einsum("ni,ij,nj->n", aims, inverse, aims)
    chances = np.zeros((len(aims), len(POINTS)))
    for sector, number in enumerate(CLOCKWISE):
        outwards = [(2, 25), (1, 25), (1, number), (3, number), (1, number), (2, number)]
        for angle, weight in zip(np.radians(90 - 18 * sector + 9 * nodes), np.radians(9) * weights):
            ray = np.array([math.cos(angle), math.sin(angle)])
            precision = ray @ inverse @ ray
            peak = aims @ inverse @ ray / precision
            z = (RADII[None] - peak[:, None]) * math.sqrt(precision / 2)
            integral = peak[:, None] * math.sqrt(math.pi / (2 * precision)) * erf(z) - np.exp(-z * z) / precision
            mass = np.diff(integral) * (norm * weight * np.exp((precision * peak * peak - at_centre) / 2))[:, None]
            for ring, bed in enumerate(outwards):
                chances[:, BEDS.index(bed)] += mass[:, ring]
    chances[:, -1] = 1 - chances[:, :-1].sum(1)
    return np.clip(chances, 0, 1)


def best_visit(chances: Floats, start: int, ending_on: Floats, staying: float) -> tuple[float, float]:
    """The value of the best visit from `start`, and its chance of ending there, by a bust or no score.

    `ending_on` has the value of each lower score, `staying` that of `start`, and a finish has 0.
    """
    value, stays = np.append(ending_on[:start], staying), np.append(np.zeros(start), 1)
    for thrown in (2, 1, 0):
        scores = np.arange(max(2, start - 60 * thrown), start + 1)
        after = scores[None] - POINTS[:, None]
        won = (after == 0) & IS_DOUBLE[:, None]
        bust = (after < 2) & ~won
        left = np.clip(after, 0, start)
        bed_value = np.where(won, 0, np.where(bust, staying, value[left])).T
        bed_stays = np.where(won, 0, np.where(bust, 1, stays[left])).T
        best = chances[np.argmax(bed_value @ chances.T, axis=1)]
        value, stays = np.zeros(start + 1), np.zeros(start + 1)
        value[scores], stays[scores] = (best * bed_value).sum(1), (best * bed_stays).sum(1)
    return value[start], stays[start]


def expected_visits(chances: Floats, score: int) -> float:
    """Policy iteration on each score in turn. A value is minus the visits still to come."""
    values = np.zeros(score + 1)
    for start in range(2, score + 1):
        guess = values[start - 1] - 0.5
        for _ in range(60):
            value, stays = best_visit(chances, start, values, guess)
            better = (value - stays * guess - 1) / (1 - stays) if stays < 1 - 1e-12 else guess - 1
            settled, guess = abs(better - guess) < 1e-9, better
            if settled:
                break
        values[start] = guess
    return float(-values[score])


def time_numpy(score: int, sigma: str) -> tuple[float, float]:
    start = time.perf_counter()
    visits = expected_visits(hit_chances(every_aim(), covariance(sigma)), score)
    return time.perf_counter() - start, visits


def time_chalker(score: int, sigma: str) -> tuple[float, float]:
    command = [str(CHALKER), "darts", "aim", str(score), "--sigma", sigma, "--format", "json"]
    seconds = []
    for _ in range(5):
        start = time.perf_counter()
        answer = subprocess.check_output(command)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), json.loads(answer)["expected_visits"]


def main(score: str = "501", sigma: str = "15") -> None:
    ours, our_visits = time_chalker(int(score), sigma)
    theirs, their_visits = time_numpy(int(score), sigma)
    print(f"Chalker {ours:8.3f} s  {our_visits:.6f} visits\nNumPy   {theirs:8.3f} s  {their_visits:.6f} visits")
    if abs(our_visits - their_visits) > 1e-4 * max(1, their_visits / 10):
        sys.exit("The expected visits differ.")
    print(f"Chalker is {theirs / ours:.0f} times as fast.")


if __name__ == "__main__":
    main(*sys.argv[1:])
