import os
import pty
import select
import subprocess

from conftest import BINARY, veml


def shown_on_a_terminal(tmp_path, *arguments, until):
    """Keeps worldc waiting for its input until the terminal has shown some text."""
    terminal, line = pty.openpty()
    with subprocess.Popen([BINARY, *arguments], cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=line) as process:
        os.close(line)
        shown = b""
        while until not in shown:
            if not select.select([terminal], [], [], 60)[0]:
                process.kill()
            shown += os.read(terminal, 100)
        output, _ = process.communicate(veml().encode())
    shown += os.read(terminal, 1000)
    os.close(terminal)
    assert process.returncode == 0 and b"\x1b" not in output
    return shown


def test_long_work_shows_progress_and_then_erases_it(write, tmp_path):
    write("a.veml", veml())
    assert shown_on_a_terminal(tmp_path, "check", "a.veml", "-", until=b"checking: 1 of 2").endswith(b"\r\x1b[K")
    assert shown_on_a_terminal(tmp_path, "build", "-", "-o", "w.world", until=b"reading: ").endswith(b"\r\x1b[K")
