"""Outputs spare inputs, may be open descriptors, and leave nothing behind when a signal comes."""

import os
import signal
import subprocess
import time

import pytest
from conftest import BINARY, entity, terrain, veml

WALKER = veml(entity("container", 'tag="walker"', '<sim:patrol speed="1" route="0,0,0; 9,0,0"/>'))
WRITERS = {
    "build": ["build", "-o"],
    "depfile": ["build", "-o", "new.world", "--depfile"],
    "export": ["export", "-o"],
    "preview": ["preview", "--size", "8", "-o"],
    "trace": ["run", "--ticks", "2", "--trace"],
    "save": ["run", "--ticks", "2", "--save"],
    "hashes": ["run", "--ticks", "2", "--hashes"],
}


def with_scripts(*urls, source=WALKER):
    return source.replace("</title>", "</title>" + "".join(f"<script>{url}</script>" for url in urls))


@pytest.mark.parametrize("command", [*WRITERS.values(), ["diff", "scene", "--heatmap"]], ids=[*WRITERS, "heatmap"])
def test_no_output_replaces_an_input_under_any_name(worldc, write, tmp_path, command):
    inputs = [write("scene", with_scripts("./main.js")), write("main.js", "go();"), write("worldc.toml", "# ours"), write("other.veml", veml())]
    before = [file.read_bytes() for file in inputs]
    (tmp_path / "soft").symlink_to("main.js")
    os.link(tmp_path / "scene", tmp_path / "hard")
    for output in (*inputs, "soft", "hard"):
        assert "would overwrite" in worldc(*command, output, "scene", status=2).stderr
    with inputs[0].open() as piped:
        assert "would overwrite" in worldc(*command, "scene", "-", stdin=piped, status=2).stderr
    assert [file.read_bytes() for file in inputs] == before


@pytest.mark.parametrize("command", [*WRITERS.values(), ["diff", "a.world", "--heatmap"]], ids=[*WRITERS, "heatmap"])
def test_no_output_replaces_a_file_that_a_compiled_world_refers_to(worldc, write, command):
    script = write("main.js", "go();")
    worldc("build", write("a.veml", with_scripts("main.js")), "-o", "a.world")
    assert "would overwrite" in worldc(*command, "main.js", "a.world", status=2).stderr
    assert script.read_text() == "go();"


def test_a_link_to_nothing_is_neither_followed_nor_replaced(worldc, write, tmp_path):
    (tmp_path / "link.world").symlink_to("gone.world")
    assert "is a link" in worldc("build", write("a.veml", WALKER), "-o", "link.world", status=2).stderr
    assert (tmp_path / "link.world").is_symlink() and not (tmp_path / "gone.world").exists()


def test_extracting_spares_inputs_unless_it_would_change_nothing(worldc, write, tmp_path):
    write("a.js", "outer")
    inner = write("sub/a.js", "inner")
    write("w.veml", with_scripts("./a.js", "sub/a.js"))
    worldc("extract", "w.veml", "-o", ".")
    assert "would overwrite" in worldc("extract", "w.veml", "-o", "sub", status=2).stderr
    assert inner.read_text() == "inner" and not (tmp_path / "sub/sub").exists()


@pytest.mark.parametrize("command", WRITERS.values(), ids=WRITERS)
def test_every_name_of_standard_output_acts_as_the_dash(worldc, write, tmp_path, command):
    write("w.veml", WALKER)
    (tmp_path / "alias").symlink_to("/dev/fd/1")
    expected = worldc(*command, "-", "w.veml", encoding=None).stdout
    assert worldc(*command, "/dev/stdout", "w.veml", encoding=None).stdout == expected
    log = write("log", "first\n")
    with log.open("a") as stream:
        worldc(*command, "alias", "w.veml", stdout=stream)
    assert log.read_bytes() == b"first\n" + expected


def test_another_descriptor_keeps_its_position(worldc, write):
    write("w.veml", WALKER)
    log = write("log", "first\n")
    with log.open("a") as stream:
        worldc(*WRITERS["hashes"], f"/dev/fd/{stream.fileno()}", "w.veml", pass_fds=[stream.fileno()])
    assert log.read_text().startswith("first\nworldc-hashes")


@pytest.mark.parametrize("writer, right, wrong", [("build", "a.world", "b.GLB"), ("export", "a.glb", "b.png"), ("preview", "a.png", "b.jpg"), ("save", "a.bin", "b.world")])
def test_a_misleading_extension_gets_a_warning(worldc, write, writer, right, wrong):
    write("w.veml", veml(terrain("0,0;0,0")))
    assert "will not be" not in worldc(*WRITERS[writer], right, "w.veml").stderr
    assert f"'{wrong}' will not be" in worldc(*WRITERS[writer], wrong, "w.veml").stderr


@pytest.mark.parametrize("name", ["x;touch y", "x|y", "SHELL=x", "x(y)", "x&", "x\ty"])
def test_a_depfile_refuses_what_make_would_obey(worldc, write, tmp_path, name):
    write(name, "")
    write("w.veml", veml().replace("<color>blue</color>", f"<panorama>./{''.join(f'%{byte:02X}' for byte in name.encode())}</panorama>"))
    assert "depfile cannot hold" in worldc(*WRITERS["depfile"], "w.d", "w.veml", status=2).stderr
    assert not (tmp_path / "w.d").exists()


def test_a_depfile_names_no_special_target_or_pattern(worldc, write, tmp_path):
    write(".IGNORE", "")
    write("5%.js", "")
    write("w.veml", veml().replace("<color>blue</color>", "<panorama>./.IGNORE</panorama>").replace("</title>", "</title><script>./5%25.js</script>"))
    rule = worldc(*WRITERS["depfile"], "-", "w.veml").stdout
    assert " 5%.js" in rule
    assert [line for line in rule.splitlines() if line.endswith(":")] == [f"{tmp_path}/.IGNORE:", "w.veml:"]


@pytest.mark.parametrize("cause", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda cause: cause.name)
def test_an_interrupted_run_keeps_old_files_and_its_rows(write, tmp_path, cause):
    write("w.veml", WALKER)
    old = write("t.csv", "old")
    command = [BINARY, "run", "w.veml", "--ticks", "2000000000", "--every", "50", "--trace", "t.csv", "--save", "state"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(cause, signal.SIG_DFL)) as process:
        while process.poll() is None and not any(file.stat().st_size for file in tmp_path.glob(".worldc-*")):
            time.sleep(0.01)
        process.send_signal(cause)
        assert process.wait(120) == -cause
    assert sorted(os.listdir(tmp_path)) == ["t.csv", "t.csv.partial", "w.veml"]
    assert old.read_text() == "old"
    *rows, rest = (tmp_path / "t.csv.partial").read_text().split("\n")
    assert rest == "" and {row.count(",") for row in rows} == {12}
    assert [int(row.split(",")[1]) for row in rows[1:]] == list(range(0, 50 * len(rows[1:]), 50))


@pytest.mark.parametrize("command", [["build", "-o", "out"], ["export", "-o", "out"], ["fix"]], ids=lambda command: command[0])
def test_an_interrupted_write_leaves_no_temporary_file(write, tmp_path, command):
    write("a.js", "")
    write("w.veml", with_scripts("\\a.js"))
    interrupter = ["strace", "-f", "-o", os.devnull, "-e", "inject=fsync:signal=TERM"]
    assert subprocess.run([*interrupter, BINARY, *command, "w.veml"], cwd=tmp_path, capture_output=True).returncode == -signal.SIGTERM
    assert sorted(os.listdir(tmp_path)) == ["a.js", "w.veml"]


def test_a_closed_pipe_leaves_no_temporary_file(worldc, write, tmp_path):
    write("w.veml", WALKER)
    reader, writer = os.pipe()
    os.close(reader)
    worldc(*WRITERS["trace"], "t.csv", "w.veml", stdout=writer, status=-signal.SIGPIPE)
    os.close(writer)
    assert os.listdir(tmp_path) == ["w.veml"]
