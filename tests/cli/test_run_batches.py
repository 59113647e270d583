"""Many runs: seeds, sweeps, threads and shards."""

import contextlib
import csv
import json
import os
import pty
import signal
import subprocess

from conftest import BINARY, SAMPLES

PASTURE = SAMPLES / "behaviours/pasture.veml"
BATCH = ["run", PASTURE, "--ticks", 40, "--seeds", "1..5", "--format", "json"]
SWEEPS = ["--sweep", "shepherd:patrol.speed=1,2.5", "--sweep", "cloud:spawn.extent-max=1 0 1,5 0 5"]


def test_every_combination_runs_for_every_seed_and_names_its_values(worldc, tmp_path):
    runs = [json.loads(line) for line in worldc(*BATCH, *SWEEPS, "--trace", "t.csv").stdout.splitlines()]
    expected = [(seed, speed, extent) for seed in range(1, 6) for speed in (1, 2.5) for extent in ("1 0 1", "5 0 5")]
    assert [(run["seed"], *run["values"].values()) for run in runs] == expected
    assert len({run["hash"] for run in runs}) == len(expected)

    with (tmp_path / "t.csv").open(newline="") as trace:
        dogs = [row for row in csv.DictReader(trace) if (row["entity"], row["tick"]) == ("/dog", "40")]
    assert [(int(r["seed"]), float(r["shepherd:patrol.speed"]), r["cloud:spawn.extent-max"]) for r in dogs] == expected

    settings = ["--set", "shepherd:patrol.speed=2.5", "--set", "cloud:spawn.extent-max=5,0,5"]
    assert runs[-1]["hash"] in worldc("run", PASTURE, "--ticks", 40, "--seed", 5, *settings).stdout


def test_output_is_the_same_for_any_number_of_threads(worldc):
    batch = [*BATCH, *SWEEPS, "--trace", "-", "--every", 1, "--always", "count(drop#*) < 4"]
    one, many = (worldc(*batch, "-j", threads, status=1) for threads in (1, 7))
    assert (one.stdout, one.stderr) == (many.stdout, many.stderr)


def test_shards_under_gnu_parallel_equal_the_whole(worldc, tmp_path):
    command = ["parallel", "--keep-order", "--quote", BINARY, *BATCH, *SWEEPS, "-j", 1, "--shard", "{}/3", ":::", 1, 2, 3]
    environment = os.environ | {"PARALLEL_HOME": str(tmp_path)}
    shards = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True, env=environment)
    assert shards.stdout == worldc(*BATCH, *SWEEPS).stdout


def test_a_full_disk_ends_an_endless_batch(worldc):
    done = worldc("run", PASTURE, "--ticks", 40, "--seeds", "1..1000000000", "--trace", "/dev/full", status=2)
    assert "No space left" in done.stderr


def test_a_terminal_shows_progress():
    screen, terminal = pty.openpty()
    command = [BINARY, "run", PASTURE, "--ticks", "1000000000"]
    with subprocess.Popen(command, stderr=terminal, env=os.environ | {"TERM": "xterm"}) as endless:
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):
            shown = os.read(screen, 1000)
        endless.send_signal(signal.SIGTERM)
    os.close(screen)
    assert b"0%" in shown
