"""Expert games in which the independent checker re-proves every reason."""

import statistics
from collections import Counter, defaultdict

from sweepbot.solver.processes import process_pool
from tests.solver.reasons.auditing import audited

GAMES, STEPPED_GAMES = 2000, 100


def sizes_in_game(seed, one_by_one):
    """How many moves had each rule and each size of proof."""
    sizes = Counter()
    for advice in audited("expert", seed, one_by_one):
        reason = advice["reason"]
        rule = reason["rule"] + " with the total" * (
            reason["rule"] == "contradiction" and reason["mines_left"] is not None
        )
        sizes[rule, len(reason.get("arrangements") or reason["numbers"])] += 1
        if reason.get("pattern"):
            sizes["named", reason["pattern"]] += 1
        sizes["too many cases to tell", 0] += (
            "no placing of mines" in reason["text"].rsplit("If ")[-1]
        )
    return sizes


def report(title, games, one_by_one):
    with process_pool() as pool:
        counts = sum(
            pool.map(sizes_in_game, range(games), [one_by_one] * games, chunksize=10), Counter()
        )
    sizes = defaultdict(list)
    for (rule, size), count in counts.items():
        sizes[rule] += [size] * count
    del sizes["first_click"]
    forced, untold = sizes.pop("forced"), sizes.pop("too many cases to tell", [])
    names = Counter(sizes.pop("named"))
    sizes["all"] = proofs = [size for found in sizes.values() for size in found]
    print(f"  {title}, {games} games: moves, share, and median and most numbers cited")
    for rule, found in sorted(sizes.items(), key=lambda item: -len(item[1])):
        share, median = len(found) / len(proofs), statistics.median(found)
        print(f"    {rule:30}{len(found):7}{share:8.2%}{median:4.0f}{max(found):4}")
    print("    named: " + ", ".join(f"{name} {count}" for name, count in names.most_common()))
    print(f"    contradictions with too many cases to tell: {len(untold)}")
    median = statistics.median(forced)
    print(f"    {len(forced)} forced guesses, by {median:.0f} arrangements, {max(forced)} at most")


def audit():
    report("every proved cell of each position", GAMES, one_by_one=False)
    report("one move at a time", STEPPED_GAMES, one_by_one=True)
