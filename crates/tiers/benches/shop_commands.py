"""Times a shop's commands beside `replay --summary`, on one generated ledger.

    cargo build --release && python3 crates/tiers/benches/shop_commands.py [ROWS [RUNS]]

Needs numpy and polars to write the ledger, on Linux. The commands take turns, and write CSV to nowhere.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import ledger_against_polars
from ledger_against_polars import CHALKER

PROGRAMS = {"rolling": 'period = "month"\nwindow = 12', "calendar": 'period = "year"\nwindow = 1\nhold = 1'}
TIERS = "".join(f'[[tier]]\nname = "{name}"\nfrom = {floor}\nreward = "5%"\n' for name, floor in ledger_against_polars.TIERS.items())
ON = "--on 2025-12-15"
COMMANDS = [
    "replay --summary",
    f"audit {ON} --assigned OTHER.csv",
    f"suggest {ON} --share Platinum=2%,Gold=5%,Silver=20%",
    f"compare {ON} --against OTHER.toml",
    f"status {ON} --drops-within 30 --sort to_keep",
    f"status {ON} --short-by 100 --show customer",
    "replay --changes",
    "replay",
]


def run(command: str, program: str, output: str = os.devnull) -> tuple[float, float, float]:
    """Seconds, cores at work, and peak memory in MB."""
    (other,) = set(PROGRAMS) - {program}
    words = f"tiers {command} ledger.csv --program {program}.toml --format csv".replace("OTHER", other)
    with open(output, "wb") as out:
        start = time.perf_counter()
        child = subprocess.Popen([CHALKER, *words.split()], stdout=out, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        took = time.perf_counter() - start
    if status != 0:
        sys.exit(f"This failed: {words}")
    return took, (usage.ru_utime + usage.ru_stime) / took, usage.ru_maxrss * 1024 / 1e6


def main(rows: str = "10000000", runs: str = "3") -> None:
    subprocess.run([sys.executable, ledger_against_polars.__file__, "write", "ledger.csv", rows], check=True)
    for program, keys in PROGRAMS.items():
        Path(f"{program}.toml").write_text(f'name = "{program}"\nunit = "0.01"\n{keys}\n{TIERS}')
        run(f"status {ON}", program, f"{program}.csv")
    for program in PROGRAMS:
        turns = [[run(command, program) for command in COMMANDS] for _ in range(int(runs))]
        medians = [[statistics.median(figure) for figure in zip(*own)] for own in zip(*turns)]
        for command, (took, cores, memory) in zip(COMMANDS, medians):
            print(f"{program:9}{took:5.2f} s {took / medians[0][0]:4.1f} x {cores:4.1f} cores {memory:4.0f} MB  {command}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(*sys.argv[1:])
