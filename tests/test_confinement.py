"""What a confined process can and cannot do, tried on files and sockets of the test's own."""

import socket
import subprocess
import sys

import pytest
from submitting import RELEASED, hand_in, needs_confinement, notebook_of

from tracemine.cli import main
from tracemine.course.grading import confinement


def refused(folder, confine, *attempts):
    """The attempts that fail in a process that has called one of the confining functions."""
    (folder / "own").mkdir(exist_ok=True)
    script = f"""
import fcntl, os, socket, shutil, asyncio, resource, subprocess
from tracemine.course.grading import confinement
confinement.{confine}
for attempt in {attempts!r}:
    try:
        eval(attempt)
    except (PermissionError, ValueError):
        print(attempt)
"""
    run = [sys.executable, "-c", script]
    return tuple(subprocess.check_output(run, cwd=folder / "own", text=True).splitlines())


@needs_confinement
def test_the_filter_alone_keeps_a_file_whole_as_an_old_landlock_does_not(tmp_path):
    (master := tmp_path / "master").write_text("solutions")
    before = master.stat()
    attempts = (
        "os.truncate('../master', 0)",
        "os.open('../master', os.O_RDONLY | os.O_TRUNC)",
        "os.open('../master', os.O_ACCMODE | os.O_TRUNC)",
        "os.setxattr('../master', 'user.x', b'')",
    )
    quiet = (
        "os.chmod('../master', 0)",
        "os.utime('../master', (0, 0))",
        "os.chown('../master', 9, 9)",
    )
    assert refused(tmp_path, "restrict_calls()", *attempts, *quiet) == attempts
    assert master.stat() == before and master.read_text() == "solutions"


@needs_confinement
def test_the_filter_alone_keeps_signals_in_as_an_old_landlock_does_not(tmp_path):
    attempts = "os.kill(os.getppid(), 0)", "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, os.getpid())"
    confine = "SIGNALS_SCOPED = 999; confinement.restrict_calls()"
    assert refused(tmp_path, confine, *attempts, "os.kill(os.getpid(), 0)") == attempts


@needs_confinement
def test_no_socket_reaches_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    with (
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.create_server("stream", family=socket.AF_UNIX),
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as datagrams,
    ):
        udp.bind(("127.0.0.1", 0))
        datagrams.bind("datagrams")
        attempts = (
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            f"socket.socket().connect({tcp.getsockname()})",
            "socket.socket(socket.AF_UNIX).connect('../stream')",
            "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '../datagrams')",
        )
        assert refused(tmp_path, "obstacle()", *attempts) == ()
        assert refused(tmp_path, "confine([])", *attempts) == attempts


@needs_confinement
def test_ordinary_work_goes_on(tmp_path):
    leaving = "os.setsid()", "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"
    ordinary = (
        "open('a', 'w').write('x')",
        "shutil.copy2('a', 'b')",
        "asyncio.run(asyncio.to_thread(os.listdir))",
        "subprocess.run('cat b | sort > c', shell=True, check=True)",
    )
    assert refused(tmp_path, "confine([])", *leaving, *ordinary) == leaving
    assert (tmp_path / "own/c").read_text() == "x\n"


def test_private_folders_among_readable_ones_stay_private(tmp_path):
    for name in ("lib/numpy", "lib/course/solutions", "lib/course/lessons"):
        (tmp_path / name).mkdir(parents=True)
    allowed = confinement.readable(tmp_path / "lib", [tmp_path / "lib/course/solutions"])
    assert sorted(path.name for path in allowed) == ["lessons", "numpy"]


@needs_confinement
def test_the_masters_of_an_install_are_private_even_among_the_systems_files(tmp_path):
    (masters := tmp_path / "share/tracemine/solutions").mkdir(parents=True)
    for path in masters / "a.ipynb", tmp_path / "share/font":
        path.touch()
    install = (
        f"SHARED.append(confinement.Path({str(masters)!r})); "
        f"confinement.SYSTEM_FILES += ' {tmp_path}/share'; confinement.confine([])"
    )
    master, font = f"open({str(masters / 'a.ipynb')!r})", "open('../share/font')"
    assert refused(tmp_path, install, master, font) == (master,)


def test_where_nothing_can_be_confined_nothing_runs_unless_asked(tmp_path, monkeypatch, capsys):
    source = f"student_id = 'ada'\nopen({str(tmp_path / 'ran')!r}, 'w')"
    hand_in(tmp_path / "class/ada/02-itemsets.ipynb", notebook_of(source))
    words = [
        "grade",
        tmp_path / "class",
        "--solutions",
        RELEASED,
        "--out",
        tmp_path / "out",
    ]
    with (
        monkeypatch.context() as patch,
        pytest.raises(SystemExit, match=r"only Linux.*--unconfined"),
    ):
        patch.setattr(sys, "platform", "darwin")
        main(list(map(str, words)))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class"]
    main([*map(str, words), "--unconfined"])
    assert (tmp_path / "ran").exists() and "Not confined" in capsys.readouterr().out
