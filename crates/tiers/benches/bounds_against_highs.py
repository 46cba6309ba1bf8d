"""Times `chalker tiers bounds` and the HiGHS linear programming solver on one tier history.

    cargo build --release && python3 crates/tiers/benches/bounds_against_highs.py [WEEKS]

Needs numpy and scipy. Chalker is timed as a whole process that reads the history and writes every
bound and both witnesses as JSON. HiGHS is timed on the least and the greatest total alone.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

CHALKER = Path(__file__).resolve().parents[3] / "target/release/chalker"
WINDOW = 13
CAP = 1000
INITIALS = "BSGPD"
FLOORS = np.array([0, 5500, 6500, 7500, 8500])


def random_tiers(weeks: int) -> NDArray[np.intp]:
    spend = np.random.default_rng(1).integers(0, CAP, weeks, endpoint=True)
    totals = np.convolve(spend, np.ones(WINDOW, dtype=int))[:weeks]
    return np.searchsorted(FLOORS, totals, side="right") - 1


def time_chalker(tiers: NDArray[np.intp]) -> tuple[float, list[int]]:
    rules = f'name = "Club"\nperiod = "week"\nwindow = {WINDOW}\ncap = {CAP}\n'
    rules += "".join(f'[[tier]]\nname = "{name}"\nfrom = {floor}\n' for name, floor in zip(INITIALS, FLOORS))
    history = "".join(INITIALS[tier] for tier in tiers).encode()
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "club.toml")
        program.write_text(rules)
        command = [CHALKER, "tiers", "bounds", "-", "--program", program, "--format", "json"]
        seconds = []
        for _ in range(5):
            start = time.perf_counter()
            answer = subprocess.run(command, input=history, stdout=subprocess.PIPE, check=True)
            seconds.append(time.perf_counter() - start)
    total = json.loads(answer.stdout)["total"]
    return statistics.median(seconds), [int(total["min"]), int(total["max"])]


def time_highs(tiers: NDArray[np.intp]) -> tuple[float, list[int]]:
    weeks = len(tiers)
    windows = sum(sparse.eye(weeks, k=-age) for age in range(min(WINDOW, weeks)))
    ceilings = np.append(FLOORS[1:] - 1, np.inf)
    observed = optimize.LinearConstraint(windows, FLOORS[tiers], ceilings[tiers])
    start = time.perf_counter()
    totals = [
        sign * round(optimize.milp(np.full(weeks, sign), constraints=observed, bounds=(0, CAP)).fun)
        for sign in (1, -1)
    ]
    return time.perf_counter() - start, totals


def main() -> None:
    tiers = random_tiers(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
    ours, our_totals = time_chalker(tiers)
    theirs, their_totals = time_highs(tiers)
    print(f"Chalker {ours:8.3f} s  {our_totals}\nHiGHS   {theirs:8.3f} s  {their_totals}")
    if our_totals != their_totals:
        sys.exit("The totals differ.")
    print(f"Chalker is {theirs / ours:.0f} times as fast.")


if __name__ == "__main__":
    main()
