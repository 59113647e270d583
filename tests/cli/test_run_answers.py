"""Measures, summaries, plots, events, tables of settings, continued batches and comparisons of runs."""

import csv
import fcntl
import io
import json
import random
import re
import shlex
import signal
import statistics
import subprocess
import time
from xml.etree import ElementTree

import pytest
from conftest import BINARY, PROJECT, SAMPLES, entity, terrain, veml

GATEHOUSE = SAMPLES / "behaviours/gatehouse.veml"
VISITORS = ["--measure", "n=final(count(visitor#*))"]


def thing(tag, behaviour="", at="", kind="container"):
    return entity(kind, f'tag="{tag}"', behaviour).replace("<position/>", f"<position {at}/>", 1)


@pytest.fixture
def yard(write):
    """Two guards walk along X at 1 m/s, and a stone falls for 2 s and expires after 3."""
    walk = '<sim:patrol speed="1" route="4,0,0; 0,0,0"/>'
    stone = thing("stone", '<sim:falling speed="1"/><sim:lifetime seconds="3"/>', 'y="2"')
    return write("yard.veml", veml(thing("guard1", walk) + thing("guard2", walk) + thing("guardhouse", at='x="4"') + stone))


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def measured(worldc, world, *arguments, **measures):
    flags = [part for name, what in measures.items() for part in ("--measure", f"{name}={what}")]
    return [run["measures"] for run in lines(worldc("run", world, "--rate", 4, "--format", "json", *flags, *arguments))]


def test_each_statistic_of_each_quantity(worldc, yard):
    [found] = measured(
        worldc, yard, "--seconds", 4,
        near="min(distance(guard1, guardhouse))", far="max(x(guard?))", mean="mean(x(guard1))", left="final(count(stone))",
        gone="final(y(stone))", down="first(y(stone) == 0)", never="first(z(guard1) > 1)", inside="first(position(guard1) in 3,0,0..4,0,0)",
    )
    assert found == {"near": 0, "far": 4, "mean": 2, "left": 0, "gone": None, "down": 2, "never": None, "inside": 3}


@pytest.mark.parametrize(
    "flag, value, message",
    [
        ("--measure", "max(x(stone))", "start with a name"),
        ("--measure", "a=max(x(stone)) + 1", "'+ 1' is left over"),
        ("--measure", "a=max(x(stone) > 1)", "'> 1' is left over"),
        ("--measure", "a=median(x(stone))", "write min("),
        ("--measure", "a=max(x(ston))", "no live entity or copy matches 'ston'"),
        ("--until", "x(guard1) > 1 and x(guard2) > 1", "cannot read the test"),
        ("--sweep", "guard1:patrol.speed=4..1", "lower end first"),
        ("--sweep", "guard1:patrol.speed=1..4:0", "a step above 0"),
        ("--sweep", "guard1:patrol.speed=0..1e18", "more than"),
        ("--set", "s*:patrol.speed=1", "no entity that matches 's*' has a behaviour 'patrol'"),
        ("--plot", "p.svg", "needs a --measure"),
    ],
)
def test_slips_are_named(worldc, yard, flag, value, message):
    assert message in worldc("run", yard, "--ticks", 1, flag, value, status=2).stderr


def test_until_ends_the_run_and_all_that_it_writes(worldc, yard):
    stop = ["--rate", 4, "--seconds", 100, "--until", "x(guard1) >= 2.5"]
    done = worldc("run", yard, *stop, "--expect", "x(guard1) == 2.5", "--hashes", "h", "--save", "s")
    assert "10 ticks" in done.stdout
    assert "ticks 10 to 10 agree" in worldc("run", yard, "--resume", "s", "--verify", "h").stderr


def test_patterns_and_ranges(worldc, yard):
    runs = lines(worldc("run", yard, "--ticks", 1, "--format", "json", "--sweep", "guard*:patrol.speed=0..0.3:0.1,2..3"))
    assert [run["values"]["guard*:patrol.speed"] for run in runs] == [0, 0.1, 0.2, 0.3, 2, 3]
    settings = ["--set", "guard*:patrol.speed=3", "--set", "guard2:patrol.speed=1..2"]
    assert measured(worldc, yard, "--seconds", 1, *settings, a="final(x(guard1))", b="final(x(guard2))") == [{"a": 3, "b": 1}, {"a": 3, "b": 2}]


@pytest.mark.parametrize(
    "table",
    [
        'seed,Remarks,guard1:patrol.speed,guard1:patrol.route\n7,fast,2,\n9,,,"-4,0,0; 0,0,0"\n',
        '\ufeffSeed;guard1:patrol.speed;guard1:patrol.route;\r\n7; 2;;\r\n;;;\r\n9;;"-4,0,0; 0,0,0";',
    ],
)
def test_a_table_of_runs_as_spreadsheets_save_it(worldc, yard, write, table):
    done = worldc("run", yard, "--rate", 4, "--seconds", 1, "--runs", write("r.csv", table), "--measure", "@x=final(x(guard1))", "--format", "csv")
    assert [(row["seed"], row["'@x"]) for row in csv.DictReader(io.StringIO(done.stdout))] == [("7", "2"), ("9", "-1")]


@pytest.mark.parametrize(
    "table, message",
    [("guard1:patrol.route,seed\n1,0,0,4\n", "line 2 has 4 cells"), ('seed\n"1\n', "never closed"), ("seed\n1\n".encode("utf-16"), "not UTF-8")],
)
def test_a_bad_table_is_explained(worldc, yard, write, table, message):
    assert message in worldc("run", yard, "--ticks", 1, "--runs", write("r.csv", table), status=2).stderr


def test_events_come_once_each_in_order(worldc, yard):
    done = worldc("run", yard, "--rate", 4, "--seconds", 5, "--events", "-")
    rows = [(row["seconds"], row["event"], row["entity"], row["x"], row["point"]) for row in csv.DictReader(io.StringIO(done.stdout))]
    arrivals = [("4", "arrive", guard, "4", "1") for guard in ("/guard1", "/guard2")]
    assert rows == [("2", "land", "/stone", "0", ""), ("3", "expire", "/stone", "0", ""), *arrivals]


def test_a_summary_has_the_usual_statistics_and_is_the_same_from_shuffled_lines(worldc, tmp_path):
    batch = ["run", GATEHOUSE, "--rate", 5, "--seconds", 20, "--seeds", "1..30", "--sweep", "gate:spawn.max-interval=4,1", *VISITORS]
    batch += ["--expect", "count(visitor#*) > 8", "--format", "json"]
    saved = worldc(*batch, status=1)
    direct = worldc(*batch, "--summary", "--plot", "direct.svg", status=1)
    counts = [run["measures"]["n"] for run in lines(saved) if run["values"]["gate:spawn.max-interval"] == 4]
    group = lines(direct)[1]
    assert (group["runs"], group["failures"]) == (30, sum(count <= 8 for count in counts))
    cuts = statistics.quantiles(counts, n=20, method="inclusive")
    expected = {"count": 30, "mean": statistics.mean(counts), "sd": statistics.stdev(counts), "min": min(counts), "max": max(counts)}
    assert group["measures"]["n"] == pytest.approx(expected | {"p5": cuts[0], "p25": cuts[4], "median": cuts[9], "p75": cuts[14], "p95": cuts[18]})

    shuffled = "\r\n".join(random.Random(1).sample(saved.stdout.splitlines(), 60))
    assert worldc("run", "-", "--summary", "--plot", "saved.svg", "--format", "json", input=shuffled, status=1).stdout == direct.stdout
    assert (tmp_path / "saved.svg").read_bytes() == (tmp_path / "direct.svg").read_bytes()
    assert "given twice" in worldc("run", "-", "--summary", input=saved.stdout * 2, status=1).stderr
    assert "line 60" in worldc("run", "-", "--summary", input=saved.stdout[:-9], status=2).stderr


def test_a_plot_has_axes_and_a_legend_and_keeps_text_as_text(worldc, yard, tmp_path):
    sweeps = ["--sweep", "guard1:patrol.speed=1..3", "--sweep", "guard2:patrol.speed=1,2"]
    worldc("run", yard, "--seconds", 1, *sweeps, "--measure", "<script>&=final(x(guard1))", "--plot", "p.svg")
    picture = ElementTree.parse(tmp_path / "p.svg")
    assert {"<script>&", "guard1:patrol.speed", "guard2:patrol.speed=2", "2.5"} <= {text.text for text in picture.iterfind(".//{*}text")}
    points = [(float(circle.get("cx")), float(circle.get("cy"))) for circle in picture.iterfind(".//{*}circle")]
    assert len(points) == 6 and points[0][0] < points[1][0] and points[0][1] > points[1][1]


def test_the_manuals_question_gives_the_manuals_plot(worldc, tmp_path):
    [command] = re.findall(r"^    worldc (run gatehouse(?:.*\\\n)*.*)", (PROJECT / "man/worldc-run.1.md").read_text(), re.M)
    worldc(*shlex.split(command.replace("\\\n", "").replace("gatehouse.veml", str(GATEHOUSE))))
    assert (tmp_path / "guard.svg").read_text() == (PROJECT / "man/guard.svg").read_text()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_batch_is_continued_to_the_same_files(worldc, tmp_path, how):
    def batch(name, seeds):
        files = ["--continue", f"{name}.jsonl", "--trace", f"{name}.csv", "--events", f"{name}.events"]
        return ["run", GATEHOUSE, "--ticks", 100, "--seeds", f"1..{seeds}", "--sweep", "guard:patrol.speed=1,2", *VISITORS, "--summary", *files]

    with subprocess.Popen([BINARY, *map(str, batch("cut", 10**9))], cwd=tmp_path, stdout=subprocess.DEVNULL) as first:
        while first.poll() is None and not ((tmp_path / "cut.jsonl").exists() and (tmp_path / "cut.jsonl").stat().st_size):
            time.sleep(0.001)
        first.send_signal(how)
    seeds = len((tmp_path / "cut.jsonl").read_bytes().splitlines()) // 2 + 3
    whole = worldc(*batch("whole", seeds))
    for _ in range(2):
        assert worldc(*batch("cut", seeds)).stdout == whole.stdout
        for suffix in ("jsonl", "csv", "events"):
            assert (tmp_path / f"cut.{suffix}").read_bytes() == (tmp_path / f"whole.{suffix}").read_bytes()


def test_continuing_trims_what_is_unfinished_and_refuses_another_batch(worldc, write, tmp_path):
    batch = ["run", GATEHOUSE, "--seeds", "1..4", "--format", "json", "--trace", "t.csv", "--ticks", 200]
    whole = worldc(*batch).stdout
    trace = (tmp_path / "t.csv").read_text()
    cut = write("r.jsonl", whole[: len(whole) * 5 // 8])
    assert "are not in 't.csv.partial'" in worldc(*batch, "--continue", cut, status=2).stderr
    write("t.csv.partial", trace[:-30])
    assert "now has another result" in worldc(*batch[:-1], 201, "--continue", cut, status=2).stderr
    assert "does not hold the results" in worldc(*batch, "--continue", write("notes.txt", "mine"), status=2).stderr
    assert worldc(*batch, "--continue", cut).stdout == whole
    assert (tmp_path / "t.csv").read_text() == trace


def test_a_finished_batch_can_be_extended_but_not_changed_or_shared(worldc, tmp_path):
    def batch(seeds, name, *more, status=0):
        return worldc("run", GATEHOUSE, "--ticks", 200, "--seeds", seeds, "--continue", name, "--trace", f"{name}.csv", *more, status=status)

    batch("1..2", "grown")
    assert batch("1..4", "grown").stdout == batch("1..4", "whole").stdout
    assert (tmp_path / "grown.csv").read_text() == (tmp_path / "whole.csv").read_text()
    for change in (["--select", "dog"], ["--until", "x(dog) > 99"], ["--events", "e"]):
        assert "another world or other options" in batch("1..5", "grown", *change, status=2).stderr
    batch("5..6", "other", "--set", "guard:patrol.speed=2")
    mixed = (tmp_path / "grown").read_text() + (tmp_path / "other").read_text()
    assert "line 5" in worldc("run", "-", "--summary", input=mixed, status=2).stderr
    with (tmp_path / "grown").open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "in use" in batch("1..4", "grown", status=2).stderr


def test_a_distance_to_several_entities_is_pointed_out(worldc, yard):
    assert "'guard?' matches 2 entities" in worldc("run", yard, "--ticks", 1, "--until", "distance(stone, guard?) < 9").stderr


def test_against_names_the_first_tick_entity_and_field(worldc, yard, write):
    def against(source, status):
        return lines(worldc("run", yard, "--rate", 4, "--seconds", 9, "--format", "json", "--against", write("b.veml", source), status=status))[0]

    source = yard.read_text()
    assert against(source.replace("Test", "Another title"), 0) == {"equal": True, "tick": 36}
    shorter = against(source.replace("4,0,0", "2,0,0"), 1)
    assert (shorter["tick"], shorter["entity"], shorter["field"]) == (8, "/guard1", "rotation.y")
    sooner = against(source.replace('seconds="3"', 'seconds="1"'), 1)
    assert sooner == {"equal": False, "tick": 4, "entity": "/stone", "field": "exists", "first": "true", "second": "false"}


def test_diff_compares_snapshots(worldc, yard):
    for name, *settings in (["a"], ["same"], ["b", "--set", "stone:lifetime.seconds=9"], ["c", "--seed", 1]):
        worldc("run", yard, "--ticks", 5, "--save", name, *settings)
    worldc("diff", "a", "same")
    assert worldc("diff", "a", "b", status=1).stdout == "tick 5: /stone: lifetime.seconds is 3 in 'a', and 9 in 'b'\n"
    assert "the seed is 0" in worldc("diff", "a", "c", status=1).stdout
    assert "is not a snapshot" in worldc("diff", "a", yard, status=2).stderr


def test_walkers_keep_to_the_terrain(worldc, write):
    ridge = terrain("0,4,0; 0,4,0; 0,4,0").replace(">1<", ">1,1;1,1<")
    guard = thing("guard", '<sim:patrol speed="2" route="8,-5,1" ground="terrain"/><sim:falling floor="terrain"/>', 'y="9" z="1"')
    dog = thing("dog", '<sim:follow target="guard" min-distance="1" max-distance="1" ground="terrain"/>', 'z="1"')
    world = write("w.veml", veml(ridge + guard + dog))
    found = measured(worldc, world, "--seconds", 4, top="max(y(guard))", there="first(x(guard) == 8)", dog="final(y(dog))")
    assert found == [pytest.approx({"top": 4, "there": 4, "dog": 1})]


def test_a_corner_anchored_mesh_is_pointed_out_and_can_be_fitted(worldc, write, findings, tmp_path):
    ends = thing("low", at='x="3" y="1"') + thing("high", at='x="3" y="5"')
    plain = write("plain.veml", veml(ends + thing("rod", '<sim:dual-anchor bottom="low" top="high"/><color>red</color>', kind="cubemesh")))
    fitted = write("fitted.veml", plain.read_text().replace('top="high"', 'top="high" fit="bounds"'))
    assert findings("plain.veml", "fitted.veml", "--strict", status=0) == {"plain.veml": "note:anchor-off-centre"}
    corner = {"x": "final(x(rod))", "y": "final(y(rod))", "z": "final(z(rod))"}
    setting = ["--set", "rod:dual-anchor.fit=bounds"]
    for world in ([fitted], [plain, *setting]):
        assert measured(worldc, *world, "--ticks", 1, **corner) == [{"x": 2.5, "y": 1, "z": -0.5}]
    for name, *world in (["a", fitted], ["b", plain, *setting], ["d", fitted, "--ticks", 1]):
        worldc("preview", *world, "--size", 64, "-o", f"{name}.png")
    a, b, d = ((tmp_path / f"{name}.png").read_bytes() for name in "abd")
    assert a == b == d
    worldc("export", fitted, "-o", "a.glb")
    assert b"[-2.5,1.0,-0.5]" in (tmp_path / "a.glb").read_bytes().replace(b"1,-0.5", b"1.0,-0.5")
    empty = write("empty.veml", veml(ends + thing("rod", '<sim:dual-anchor bottom="low" top="high" fit="bounds"/>')))
    assert "has no mesh to measure" in worldc("check", empty, status=1).stdout


def test_check_measures_the_meshes_of_every_scene_of_a_page(write, findings):
    mesh = '<mesh><float3 name="position">0 0 0 1 0 0 0 1 0</float3><SIM:DUAL-ANCHOR bottom="a{0}" top="b{0}" {1}></SIM:DUAL-ANCHOR></mesh>'
    scene = '<xml3d><group id="a{0}"></group><group id="b{0}"></group>' + mesh + "</xml3d>"
    write("p.html", "<!DOCTYPE html><body>" + scene.format(1, "fit=bounds") + scene.format(2, "") + scene.format(3, "fit=bounds"))
    assert findings("p.html", status=0) == {"p.html": "note:anchor-off-centre"}
