"""The worker behind My games, the review and the coach."""

import subprocess
import sys
import time
import webbrowser

import pytest

from sweepbot.game.summary import summarise
from sweepbot.history.store import History, history_file
from sweepbot.replays.evf import evf_bytes
from sweepbot.window.messages import Failure
from sweepbot.window.review_messages import Coach, Listed, ListGames, Review, SavePage
from sweepbot.window.reviewer import DIED, Reviewer
from sweepbot.window.workers.progress import Reporter, Superseded
from sweepbot.window.workers.reviewing import reply_to
from tests.coaching.players import played


def keep(*records):
    with History() as history:
        return [history.add(record, summarise(record, [])) for record in records]


def careless(count):
    return [played("intermediate", seed, guesses=0.2) for seed in range(count)]


def ask(request):
    """The last reply, and the steps that came before it."""
    told = []
    reply = reply_to(request, Reporter(told.append, lambda: True))
    return reply, [step for progress in told for step in progress.steps]


def heard_by(reviewer, replies):
    deadline = time.monotonic() + 120
    while not replies and time.monotonic() < deadline:
        reviewer.poll()
        time.sleep(0.01)
    return replies


def test_games_are_listed_newest_first_and_forgotten():
    first, second, third = keep(*careless(3))
    listed, _ = ask(ListGames(2))
    assert ([game.id for game in listed.games], listed.count) == ([third, second], 3)
    assert [game.id for game in ask(ListGames(2, (second,)))[0].games] == [third, first]
    assert ask(ListGames(2, forget_all=True))[0] == Listed([], 0)


def test_a_damaged_history_gets_one_sentence(home):
    home.mkdir()
    history_file().write_bytes(b"not a database" * 100)
    assert "is damaged" in ask(ListGames(2))[0].sentence


def test_a_review_has_every_move_and_opens_at_the_fatal_one(tmp_path):
    record = next(record for record in careless(10) if record.result == "lost")
    (file := tmp_path / "game.evf").write_bytes(evf_bytes(record))
    for game in (*keep(record), file):
        reviewed, steps = ask(Review(game))
        assert len(steps) == len(record.moves) + 1
        fatal = steps[reviewed.start]
        assert (fatal.columns[1], fatal.is_key) == (f"Open {record.fatal_move().cell}", True)
        assert fatal.card.marks[record.fatal_move().cell].shape == "played"
        assert steps[-1].card.position.state == "lost"


def test_a_bad_replay_or_a_forgotten_game_gets_one_sentence(tmp_path):
    (file := tmp_path / "empty.avf").touch()
    for game, code in ((file, "bad_file"), (7, "no_such_game")):
        assert ask(Review(game))[0].code == code


def test_the_coach_names_the_habit_and_what_it_could_not_use(tmp_path):
    assert ask(Coach(None))[0].games == 0
    for number, record in enumerate(careless(12)):
        (tmp_path / f"{number}.evf").write_bytes(evf_bytes(record))
    (tmp_path / "empty.avf").touch()
    coached, _ = ask(Coach(tmp_path))
    words = " ".join(text for section in coached.sections for text in section.paragraphs)
    assert (coached.games, "guessing needlessly" in words, "empty.avf: " in words) == (
        12,
        True,
        True,
    )


def test_a_page_is_saved_and_opened_but_replaces_nobody_elses(tmp_path, monkeypatch):
    opened, page = [], tmp_path / "page.html"
    monkeypatch.setattr(webbrowser, "open", opened.append)
    game, *_ = keep(*careless(2))
    for subject in (Review(game), Coach(None)):
        assert str(page) in ask(SavePage(subject, page))[0].sentence
        assert 'content="sweepbot"' in page.read_text(encoding="utf-8")
    page.write_text("mine")
    assert isinstance(ask(SavePage(Review(game), page))[0], Failure)
    assert (opened, page.read_text()) == ([page.as_uri()] * 2, "mine")


def test_work_that_is_no_longer_wanted_ends():
    (game,) = keep(*careless(1))
    for request in (Review(game), Coach(None)):
        with pytest.raises(Superseded):
            reply_to(request, Reporter(print, lambda: False))


def test_only_the_last_request_is_answered_and_a_dead_worker_is_replaced():
    (game,), reviewer, stale = keep(*careless(1)), Reviewer(), []
    try:
        reviewer.ask(ListGames(5, (game,)), stale.append)
        reviewer.ask(ListGames(5), (replies := []).append)
        assert (heard_by(reviewer, replies), stale) == ([Listed([], 0)], [])
        reviewer._child.process.kill()
        reviewer._child.process.join()
        reviewer.ask(ListGames(5), (replies := []).append)
        assert heard_by(reviewer, replies) == [DIED]
        reviewer.ask(ListGames(5), (replies := []).append)
        assert heard_by(reviewer, replies) == [Listed([], 0)]
    finally:
        reviewer.end()


def test_neither_the_windows_messages_nor_a_list_loads_the_solver():
    modules = "sweepbot.window.workers.reviewing, sweepbot.render.advice.sentences"
    code = f"import sys, {modules}; sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
