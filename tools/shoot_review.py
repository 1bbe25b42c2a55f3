"""Takes the screenshot of the review page that is in docs/: python -m tools.shoot_review"""

import tempfile
from pathlib import Path

from PIL import Image

from sweepbot.coaching.reviewing import review_game
from sweepbot.render.pages.review import GameSteps, review_page
from tests.coaching.players import played
from tests.live.headless import open_tab

PICTURE = Path(__file__).parents[1] / "docs" / "review.png"

if __name__ == "__main__":
    steps = GameSteps(record := played("expert", 16, misses_121=True))
    page = review_page([("12", steps.data(review_game(record, on_turn=steps.add)))])
    with tempfile.TemporaryDirectory() as folder, open_tab(Path(folder)) as tab:
        (file := Path(folder, "review.html")).write_text(page, encoding="utf-8")
        tab.open(file)
        tab.screenshot(PICTURE)
    Image.open(PICTURE).quantize(method=Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)
