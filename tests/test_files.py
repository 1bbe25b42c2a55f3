import os
import stat
import sys

import pytest

from sweepbot.files import write_file

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def test_a_file_is_made_and_then_replaced(tmp_path):
    file = tmp_path / ("long" * 25)
    write_file(file, b"one")
    write_file(file, b"two\n")
    assert file.read_bytes() == b"two\n"
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_everything_as_it_was(tmp_path, monkeypatch, failure):
    def fail(_):
        raise failure

    (file := tmp_path / "page").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        write_file(file, b"new")
    assert file.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [file]


def test_a_file_that_may_not_be_written_is_not_replaced(tmp_path, monkeypatch):
    (file := tmp_path / "page").write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anything
    with pytest.raises(PermissionError):
        write_file(file, b"new")
    assert file.read_bytes() == b"old"


@posix_only
def test_a_link_and_permissions_are_kept(tmp_path):
    (file := tmp_path / "private").write_bytes(b"old")
    file.chmod(0o600)
    (link := tmp_path / "link").symlink_to(file)
    write_file(link, b"new")
    assert link.is_symlink()
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o600)


@posix_only
def test_a_pipe_is_written_into(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(pipe, b"new")
        assert reader.read() == b"new"
    assert pipe.is_fifo()
