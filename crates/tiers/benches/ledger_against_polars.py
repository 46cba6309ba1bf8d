"""Times `chalker tiers replay --summary` and Polars on one generated ledger, and compares the counts.

    cargo build --release && python3 crates/tiers/benches/ledger_against_polars.py [ROWS]

Needs numpy and polars, on Linux. Each side is a whole process, and they take turns. Polars is told
the columns' types, and NumPy holds every customer's months in one dense array.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

CHALKER = Path(__file__).resolve().parents[3] / "target/release/chalker"
RUNS = 5
FIRST_YEAR = 2024
MONTHS = 24
WINDOW = 12
ROWS_PER_CUSTOMER = 20
TIERS = {"Silver": 500, "Gold": 1000, "Platinum": 1500}

Counts = dict[str, list[int]]


def write_ledger(path: str, rows: str) -> None:
    import numpy as np
    import polars as pl

    rng, size = np.random.default_rng(1), int(rows)
    days = np.datetime64(f"{FIRST_YEAR}-01-01") + np.arange(size) * 730 // size
    customers = "C" + pl.Series(rng.integers(size // ROWS_PER_CUSTOMER, size=size)).cast(pl.String)
    amounts = rng.uniform(1, 200, size)
    pl.DataFrame({"customer": customers, "date": days, "amount": amounts}).write_csv(path, float_precision=2)


def count_with_polars(path: str) -> None:
    import numpy as np
    import polars as pl

    types = {"customer": pl.Categorical, "date": pl.Date, "amount": pl.Float64}
    month = (pl.col("date").dt.year() - FIRST_YEAR) * 12 + pl.col("date").dt.month() - 1
    cell = pl.col("customer").to_physical().cast(pl.Int32) * MONTHS + month
    query = pl.scan_csv(path, schema=types).select(cell=cell, cents=(pl.col("amount") * 100).round())
    cells, cents = (column.to_numpy() for column in query.collect())
    spend = np.bincount(cells, cents, minlength=(cells.max() // MONTHS + 1) * MONTHS)
    totals = spend.reshape(-1, MONTHS).cumsum(axis=1)
    totals[:, WINDOW:] -= totals[:, :-WINDOW]
    counts, higher = {}, 0
    for tier, floor in reversed(TIERS.items()):
        reaching = np.count_nonzero(totals >= 100 * floor, axis=0)
        counts[tier], higher = (reaching - higher).tolist(), reaching
    print(json.dumps(counts))


def measure(command: list[str | Path]) -> tuple[float, float, bytes]:
    """Seconds, peak memory in MB, and standard output."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"This failed: {' '.join(map(str, command))}")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6, output


def counts_of_summary(summary: bytes) -> Counts:
    counts = defaultdict(list)
    for row in json.loads(summary)["rows"]:
        counts[row["tier"]].append(row["customers"])
    return {tier: counts[tier] for tier in TIERS}


def compare(rows: str = "10000000") -> None:
    rules = f'name = "Shop"\nperiod = "month"\nwindow = {WINDOW}\nunit = "0.01"\n'
    rules += "".join(f'[[tier]]\nname = "{tier}"\nfrom = {floor}\n' for tier, floor in TIERS.items())
    with tempfile.TemporaryDirectory() as folder:
        ledger, program = Path(folder, "ledger.csv"), Path(folder, "shop.toml")
        program.write_text(rules)
        # A child's peak memory starts from its parent's, so this process stays small.
        subprocess.run([sys.executable, __file__, "write", ledger, rows], check=True)
        commands = [
            [CHALKER, "tiers", "replay", ledger, "--program", program, "--summary", "--format", "json"],
            [sys.executable, __file__, "polars", ledger],
        ]
        ours, theirs = zip(*([measure(command) for command in commands] for _ in range(RUNS)))
    if counts_of_summary(ours[0][2]) != json.loads(theirs[0][2]):
        sys.exit("The counts differ.")
    seconds, memory = ([statistics.median(run[at] for run in runs) for runs in (ours, theirs)] for at in (0, 1))
    for name, took, held in zip(["Chalker", "Polars"], seconds, memory):
        print(f"{name:8}{took:7.3f} s {held:6.0f} MB")
    print(f"The same counts, {seconds[1] / seconds[0]:.1f} times as fast, in {memory[0] / memory[1]:.0%} of the memory.")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["write", path, rows]:
            write_ledger(path, rows)
        case ["polars", path]:
            count_with_polars(path)
        case arguments:
            compare(*arguments)
