"""The commands for labelled screenshots: label and check."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import NoScreen, SweepbotError
from . import lines
from .output import FAILED, Output, one_line
from .preparing import (
    AsJson,
    NoProfiles,
    Overwrite,
    Region,
    Size,
    compile_solver,
    make_folder,
    page_destination,
    parse_hints,
    usable_profiles,
    write_page,
)

if TYPE_CHECKING:
    from ..labels.cases import Case
    from ..labels.fixtures import Kept
    from ..labels.labelling import Labelling
    from ..labels.report import Failure

LEAST_FOR_A_PROCESS = 20  # pictures, which take about as long as its start


def label(
    sources: Annotated[list[Path], typer.Argument(metavar="SOURCE", hidden=True)],
    into: Annotated[Path, typer.Option(metavar="DIR", help="The folder of fixtures to add to.")],
    auto: Annotated[
        bool, typer.Option("--auto", help="Ask nothing, and keep only what a game's end confirms.")
    ] = False,
    region: Region = None,
    size: Size = None,
    as_json: AsJson = False,
) -> None:
    """Turn recordings and screenshots into labelled fixtures for `check`.

    A SOURCE is what --record saved, a screenshot, or a folder of either. Only the pictures that add
    something to DIR are shown, for you to confirm or correct.
    """
    from ..labels.candidates import sources_in
    from ..labels.fixtures import Fixtures
    from ..labels.labelling import Labelling
    from ..render.terminal import counted
    from ..window.starting import new_root

    hints = parse_hints(region, size)
    with Output(as_json) as output:
        try:
            root = None if auto else new_root()
        except NoScreen as cause:
            raise NoScreen(f"{cause} Without a screen, add --auto.") from None
        fixtures = Fixtures(into, usable_profiles(output, near=into).values())
        found: list[Path] = []
        for source in sources:
            with output.about(source):
                found += sources_in(source)
        if not found:
            return
        make_folder(into)
        if auto and (screenshots := sum(not source.is_dir() for source in found)):
            left = counted(screenshots, "screenshot")
            output.say(f"Left out {left}: with --auto, only a recorded game can confirm a label.")
            found = [source for source in found if source.is_dir()]
        compile_solver(output)
        labelling = Labelling(fixtures, hints, output.about)
        with output.progress("Looking", len(found), "games and screenshots") as advance:
            for source in dict.fromkeys(found):
                with output.about(source):
                    labelling.add(source)
                advance(1)
        kept: dict[Path, Kept] = {}  # one that is confirmed again counts once

        def report(source: Path, new: "Kept") -> None:
            kept[new.image] = new
            output.result("label", lines.label(source, new), f"Kept {one_line(new.image)}")

        if not root:
            for source, new in labelling.keep_confirmed():
                report(source, new)
        elif proposals := labelling.proposals(sources):
            from ..window.labelling import LabelWindow

            LabelWindow(root, proposals, report).run_until_closed()
        else:
            output.say(f"No picture adds anything to {one_line(into)}.")
        _sum_up(output, labelling, list(kept.values()), auto)


def _sum_up(output: Output, labelling: "Labelling", kept: "list[Kept]", auto: bool) -> None:
    from ..render.terminal import counted

    candidates = labelling.candidates
    output.show(f"Kept {len(kept)} of {counted(len(candidates), 'picture')}.")
    if auto and (unconfirmed := sum(not candidate.is_confirmed for candidate in candidates)):
        output.say(
            f"The end of their game does not confirm {unconfirmed} of them. "
            "To go through those yourself, leave out --auto."
        )
    if labelling.has_more:
        output.say("More pictures have new looks. To add those, give the same command again.")
    for image, verdict in kept:
        if verdict.outcome != "exact":
            output.say(
                f"{one_line(image)} is {verdict.outcome} today, so `check` will fail on it. "
                "`sweepbot calibrate NAME IMAGE` teaches a profile to read it."
            )


def check(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR", hidden=True)],
    no_profiles: NoProfiles = False,
    allow_refused: Annotated[
        bool, typer.Option("--allow-refused", help="A refused screenshot does not fail the run.")
    ] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a page that shows each failure.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Test the reader on labelled screenshots.

    A DIR holds screenshots, each beside its .mine label.
    """
    from ..labels.cases import cases, skipped_files
    from ..labels.report import report_page

    with Output(as_json) as output:
        destination = page_destination(html, overwrite)
        found: list[Case] = []
        for folder in folders:
            usable_profiles(output, no_profiles, near=folder)  # it names the broken ones
            with output.about(folder):
                for file, lack in skipped_files(folder).items():
                    output.say(f"Skipped {one_line(file)}: there is no {lack} beside it.")
                found += cases(folder, use_profiles=not no_profiles)
        if not found:
            return
        outcomes, failures = _run(output, found)
        output.show(summary := _summary(outcomes))
        if destination:
            write_page(output, report_page(summary, failures), destination)
        if outcomes["misread"] or outcomes["impossible"]:
            output.status = FAILED
        elif outcomes["refused"] and not allow_refused:
            output.say("Refused screenshots count as failures. To allow them, add --allow-refused.")
            output.status = FAILED


def _run(output: Output, found: "list[Case]") -> "tuple[Counter[str], list[Failure]]":
    from ..labels.cases import prepare_worker, verdict_or_error
    from ..labels.report import Failure
    from ..render.terminal import counted
    from ..solver.processes import map_on_cores

    compile_solver(output)
    outcomes, failures, notes, unchecked = Counter[str](), [], dict[str, Path](), 0
    verdicts = map_on_cores(verdict_or_error, found, LEAST_FOR_A_PROCESS, prepare_worker)
    with output.progress("Checking", len(found), "pictures") as advance:
        for case, verdict in zip(found, verdicts, strict=True):
            advance(1)
            image, name = case.image, one_line(case.image)
            if isinstance(verdict, SweepbotError):
                outcomes["unusable"] += 1
                output.fail(str(verdict), verdict.code, input=str(image))
                failures.append(Failure(image, name, "unusable", output.fitted(str(verdict))))
                continue
            verdict = replace(verdict, detail=output.fitted(verdict.detail))
            outcome, detail = verdict.outcome, verdict.detail
            outcomes[outcome] += 1
            unchecked += verdict.label.basis == "reader"
            line = f"{outcome:7} {name}{detail and f': {detail}'}"
            output.result("check", lines.check(image, verdict), line)
            if outcome != "exact":
                failures.append(Failure(image, name, outcome, detail, verdict))
            if verdict.reading and verdict.reading.unused_profile:
                notes.setdefault(verdict.reading.unused_profile, image)
    for note, image in notes.items():
        output.say(f"{one_line(image)}: {note}")
    if unchecked:
        output.say(
            f"Only the reader vouches for {counted(unchecked, 'label')}, which can show a change "
            "but not a mistake. `sweepbot label` makes labels that can."
        )
    return outcomes, failures


def _summary(outcomes: Counter[str]) -> str:
    counts = [f"{outcomes[outcome]} {outcome}" for outcome in ("exact", "refused", "misread")]
    rare = {"impossible": "with an impossible label", "unusable": "with a file that cannot be used"}
    counts += [f"{outcomes[kind]} {words}" for kind, words in rare.items() if outcomes[kind]]
    return ", ".join(counts)
