import pyperclip
import pytest
from PIL import Image, ImageGrab

from sweepbot.desktop.clipboard import clipboard_board, clipboard_image
from sweepbot.errors import BadFile


def test_with_no_picture_a_typed_board_is_taken_but_not_a_stray_word(monkeypatch):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    monkeypatch.setattr(pyperclip, "paste", lambda: "121\n###\n")
    assert clipboard_board() == b"121\n###\n"
    monkeypatch.setattr(pyperclip, "paste", lambda: "a word\n")
    with pytest.raises(BadFile, match="no picture"):
        clipboard_board()


def test_the_first_picture_among_copied_files_is_taken(monkeypatch, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("no picture")
    names = [str(tmp_path / "gone.png"), str(tmp_path), str(notes)]
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: names)
    with pytest.raises(BadFile, match="None of the files"):
        clipboard_image()
    Image.new("RGB", (4, 4)).save(picture := tmp_path / "board.png")
    names.append(str(picture))
    assert clipboard_image() == picture.read_bytes()
