"""A single run: its length, trace, expectations, snapshots and hashes."""

import csv
import io
import json

import pytest
from conftest import PROJECT, SAMPLES, entity, veml

PASTURE = SAMPLES / "behaviours/pasture.veml"
PINNED = (PROJECT / "tests/determinism/pinned-hashes.txt").read_text().splitlines()
STONE = veml(entity(attributes='tag="stone"', content='<sim:falling speed="3" floor="-100"/>'))


def result(done):
    return json.loads(done.stdout)


def rows(done):
    return list(csv.DictReader(io.StringIO(done.stdout, newline="")))


@pytest.mark.parametrize("line", PINNED)
def test_the_samples_end_in_their_pinned_hashes(worldc, line):
    name, *flags, pinned = line.split()
    scenario = SAMPLES / f"behaviours/{name}.scenario.xml"
    flags += ["--scenario", scenario] if scenario.exists() else []
    done = worldc("run", SAMPLES / f"behaviours/{name}.veml", *flags, "--format", "json", "--deny", "warnings")
    assert result(done)["hash"] == pinned


def test_a_world_file_runs_like_its_source(worldc):
    worldc("build", PASTURE, "-o", "p.world")
    stored = worldc("run", "p.world", "--seconds", "0.51", "--rate", 10)
    assert stored.stdout == worldc("run", PASTURE, "--ticks", 6, "--rate", 10).stdout
    assert stored.stdout.startswith("seed 0: 6 ticks, ")
    assert stored.stderr == ""


def test_a_trace_has_the_first_tick_every_nth_and_the_last(worldc, write):
    done = worldc("run", write("w.veml", STONE), "--ticks", 5, "--rate", 7, "--every", 2, "--trace", "-")
    heights = [0.0]
    for _ in range(5):
        heights.append(heights[-1] - 3 * (1 / 7))
    assert done.stdout.startswith("seed,tick,entity,x,y,z,qx,qy,qz,qw,sx,sy,sz\n")
    assert [(int(row["tick"]), float(row["y"])) for row in rows(done)] == [(t, heights[t]) for t in (0, 2, 4, 5)]
    assert "5 ticks, 1 entity" in done.stderr


def test_names_stay_text_in_a_trace(worldc, write):
    world = write("w.veml", veml(entity(attributes='tag="=1+1,&quot;a&quot;&#10;b"', content="<sim:falling/>")))
    key = '=1+1,"a"\nb:falling.speed'
    (row,) = rows(worldc("run", world, "--ticks", 0, "--trace", "-", f"--sweep={key}=2"))
    assert row["entity"] == '/=1+1,"a"\nb'
    assert row[f"'{key}"] == "2"


def test_select_narrows_a_trace(worldc):
    trace = ["run", PASTURE, "--ticks", 0, "--trace", "-"]
    selected = rows(worldc(*trace, "--select", "/gust/*", "--select", "dog"))
    assert [row["entity"] for row in selected] == ["/dog", "/gust/left", "/gust/right"]
    assert "matched no entity" in worldc(*trace, "--select", "cat").stderr


@pytest.mark.parametrize(
    "pattern, possible",
    [("drop#*", True), ("drop#731", True), ("dr*7", True), ("/**/left", True), ("drop", False), ("dorp#*", False)],
)
def test_a_pattern_that_can_never_match_is_pointed_out(worldc, pattern, possible):
    run = ["run", PASTURE, "--ticks", 0]
    worldc(*run, "--always", f"count({pattern}) < 99", status=0 if possible else 2)
    assert ("warning" not in worldc(*run, "--trace", "-", "--select", "dog", "--select", pattern).stderr) == possible


def test_swept_values_are_trimmed(worldc):
    done = worldc("run", PASTURE, "--ticks", 0, "--format", "json", "--sweep", "dog:follow.target= shepherd ")
    assert result(done)["values"] == {"dog:follow.target": "shepherd"}


def test_a_snapshot_is_held_to_the_entity_limit(worldc):
    flood = ["--set", "cloud:spawn.min-interval=1e-3", "--set", "cloud:spawn.max-interval=1e-3"]
    worldc("run", PASTURE, "--ticks", 30, *flood, "--save", "s")
    done = worldc("run", PASTURE, "--ticks", 30, "--resume", "s", "--max-entities", 100, status=2)
    assert "the snapshot has" in done.stderr


def test_a_failed_expectation_names_the_seed_tick_and_value(worldc, write):
    run = ["run", write("w.veml", STONE), "--ticks", 4, "--rate", 1, "--seed", 8]
    worldc(*run, "--expect", "position(stone) in 0,-12,0..0,-12,0", "--always", "count(*) == 1")

    test = "position(stone) in 0,-7,0..0,0,0"
    done = worldc(*run, "--always", test, "--format", "json", status=1)
    assert done.stderr == f"failed: seed 8, tick 3: expected {test}, but /stone is at 0,-9,0\n"
    assert result(done)["failed"] == [{"expectation": test, "tick": 3, "found": "/stone is at 0,-9,0"}]
    assert result(done)["ticks"] == 4


def test_a_resumed_run_ends_like_an_unbroken_one(worldc):
    start = ["--seed", 4, "--rate", 25, "--set", "drop:lifetime.seconds=1"]
    worldc("run", PASTURE, *start, "--ticks", 70, "--save", "s")
    worldc("run", PASTURE, "--ticks", 90, "--resume", "s", "--save", "s")
    resumed = worldc("run", PASTURE, "--seconds", 8, "--resume", "s")
    assert resumed.stdout == worldc("run", PASTURE, *start, "--ticks", 200).stdout


@pytest.mark.parametrize(
    "arguments, says",
    [
        ([SAMPLES / "behaviours/fairground.veml", "--resume", "s"], "another world"),
        ([SAMPLES / "behaviours/fairground.veml", "--resume", "s"], "cannot resume from 's'"),
        ([SAMPLES / "behaviours/fairground.veml", "--resume", "s"], "--scenario"),
        ([PASTURE, "--resume", "s", "--seed", 1], "has seed 0 and rate 60"),
        ([PASTURE, "--resume", "s", "--rate", 1], "has seed 0 and rate 60"),
        ([PASTURE, "--resume", "late"], "is at tick 20"),
        ([PASTURE, "--resume", "cut"], "damaged"),
        ([PASTURE, "--resume", PASTURE], "not a snapshot"),
        ([PASTURE, "--verify", "s"], "not a hash file"),
    ],
)
def test_the_wrong_snapshot_is_refused(worldc, write, tmp_path, arguments, says):
    worldc("run", PASTURE, "--ticks", 5, "--save", "s")
    worldc("run", PASTURE, "--ticks", 20, "--save", "late")
    write("cut", (tmp_path / "s").read_bytes()[:-9])
    assert says in worldc("run", *arguments, "--ticks", 10, status=2).stderr


def test_verify_names_the_first_tick_that_differs(worldc, write, tmp_path):
    worldc("run", PASTURE, "--ticks", 30, "--seed", 3, "--rate", 20, "--hashes", "h")
    assert worldc("run", PASTURE, "--verify", "h").stdout.startswith("seed 3: 30 ticks")
    assert "ticks 0 to 30 agree with 'h'" in worldc("run", PASTURE, "--verify", "h").stderr

    lines = (tmp_path / "h").read_text().splitlines()
    lines[4 + 17] = "17 " + "0" * 32
    lines[1] = "simulation 0"
    write("edited", "\ufeff" + "\r\n".join(lines))
    said = worldc("run", PASTURE, "--verify", "edited", status=1).stderr
    assert "seed 3, tick 17: expected the hashes in 'edited'" in said
    assert "note: 'edited' is of simulation version 0" in said
    assert "they end at tick 30" in worldc("run", PASTURE, "--verify", "h", "--ticks", 31, status=1).stderr


def test_a_hash_file_that_was_cut_short_vouches_only_for_what_it_holds(worldc, write):
    write("cut", "".join(worldc("run", PASTURE, "--ticks", 30, "--hashes", "-").stdout.splitlines(True)[:-10]))
    assert "they end at tick 20" in worldc("run", PASTURE, "--verify", "cut", status=1).stderr
    assert "ticks 0 to 20 agree" in worldc("run", PASTURE, "--verify", "cut", "--ticks", 20).stderr


def test_a_runaway_spawner_is_stopped_and_the_old_trace_stays(worldc, write):
    trace = write("t.csv", "old")
    flood = ["--set", "cloud:spawn.min-interval=1e-9", "--set", "cloud:spawn.max-interval=1e-9"]
    done = worldc("run", PASTURE, "--ticks", 9, *flood, "--max-entities", 500, "--trace", trace, status=1)
    assert "seed 0: at tick 1 the spawner '/cloud' passed the limit of 500 entities" in done.stderr
    assert trace.read_text() == "old"


@pytest.mark.parametrize(
    "flags, says",
    [
        ("", "--ticks or --seconds"),
        ("--ticks 1 --seconds 1", "cannot both"),
        ("--ticks=-1", "--ticks: '-1'"),
        ("--seconds 1e300", "lasts under"),
        ("--ticks 1 --rate 0", "--rate: '0'"),
        ("--ticks 1 --seeds 5..1", "backwards"),
        ("--ticks 1 --seeds 0..18446744073709551615", "at most"),
        ("--ticks 1 --seed 1 --seeds 1..2", "already given"),
        ("--ticks 1 --shard 3/2", "no shard 3 of 2"),
        ("--ticks 1 --every 2", "need --trace"),
        ("--ticks 1 --seeds 1..2 --save s", "a single run"),
        ("--ticks 1 --set stone", "KEY=VALUE"),
        ("--ticks 1 --sweep stone:falling.speed=1,-1", "negative"),
        ("--ticks 1 --sweep stone:falling.speed=1 --sweep /stone:falling.speed=2", "swept twice"),
        ("--ticks 1 --set stone:falling.speed=1 --sweep /stone:falling.speed=2", "both set and swept"),
        ("--ticks 1 --expect count(stnoe)<9", "matches 'stnoe'"),
        ("--ticks 1 --expect stone", "cannot read the expectation"),
        ("--ticks 1 --trace w.veml", "would overwrite the world"),
        ("--ticks 1 --trace x --hashes ./x", "would overwrite --hashes"),
        ("--ticks 1 --trace no/such/t.csv", "cannot write"),
        ("--ticks 1 --scenario absent.xml", "cannot read"),
    ],
)
def test_bad_usage_gets_one_line(worldc, write, flags, says):
    write("w.veml", STONE)
    done = worldc("run", "w.veml", *flags.split(), status=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert says in done.stderr


def test_verify_takes_the_recorded_settings_unless_others_are_given(worldc, write):
    write("w.veml", veml(entity(attributes='tag="Cube (1)"', content='<sim:patrol speed="1" route="0,0,0; 9,0,0"/>')))
    worldc("run", "w.veml", "--ticks", 3, "--set", "Cube (1):patrol.route=0 0 0; 0 0 5", "--hashes", "h", "--expect", "count(Cube (1)) == 1")
    assert "agree" in worldc("run", "w.veml", "--verify", "h").stderr
    worldc("run", "w.veml", "--verify", "h", "--set", "Cube (1):patrol.route=0 0 0; 0 5 0", status=1)


@pytest.mark.parametrize("test", ["count(**) > 0 or count(e) > 0", "count(**)) > 0", "count((**) > 0", "count(e) in 1...2", "position(e) in 0,0,0...5,1,1"])
def test_an_expectation_with_text_left_over_is_bad_usage(worldc, write, test):
    assert "cannot read the expectation" in worldc("run", write("w.veml", veml(entity())), "--ticks", 1, "--expect", test, status=2).stderr
