const COLOURS = { missed_pattern: "needless", needless_guesses: "needless", wrong_flags: "wrong_flag", slips: "slip",
  risky_guesses: "risky", hesitation: "deep", unseen: "plain" };
const tint = (name) => `--grade: var(--${COLOURS[name] ?? name})`;
const cell = (text, attributes) => html("td", attributes, text);
const bar = (colour, share) => html("div", { class: "bar", style: `${tint(colour)}; width: ${100 * share}%` });
const quiet = (text) => html("p", { class: "quiet" }, text);

function showAdvice() {
  fill(byId("advice"), data.noAdvice && html("p", { class: "panel" }, data.noAdvice), data.advice.map((advice, index) => {
    const puzzle = data.puzzles.findIndex((one) => one.advice === index);
    const practise = () => { openPuzzle(puzzle); byId("puzzles").scrollIntoView({ behavior: "smooth" }); };
    return html("article", { class: "panel", style: tint(advice.habit) },
      html("h3", {}, `${index + 1}. ${advice.title}`), html("p", { class: "cost" }, advice.cost),
      html("p", {}, advice.evidence), quiet(advice.tip), puzzle >= 0 && html("button", { onclick: practise }, "Practise this"));
  }));
}

function showLosses() {
  const total = data.losses.reduce((sum, [, , count]) => sum + count, 0);
  if (!total) return fill(byId("losses"), quiet("You lost none of these games."));
  const shown = data.losses.filter(([cause, , count]) => count || cause !== "unseen");
  fill(byId("losses"),
    html("table", {}, html("tbody", {}, shown.map(([cause, name, count]) => html("tr", {},
      html("th", { scope: "row" }, name),
      cell(bar(cause, count / total), { class: "wide" }),
      cell(count), cell(`${Math.round((100 * count) / total)}%`, { class: "quiet" }))))),
    quiet("A guess is forced when no cell can be proved safe. A slip is a click on a mine that single numbers show."));
}

function showPatterns() {
  if (!data.patterns.length) return fill(byId("patterns"), quiet("No move in these games took more than one number to see."));
  const slowest = Math.max(...data.patterns.map((row) => row.slowness));
  fill(byId("patterns"),
    html("table", {},
      html("thead", {}, html("tr", {}, ["", "Found", "Missed", "Seconds", "Pace"].map((name) => html("th", {}, name)))),
      html("tbody", {}, data.patterns.map(({ name, found, missed, seconds, slowness }) => html("tr", {},
        html("th", { scope: "row" }, name), cell(found), cell(missed, { class: missed ? "weak" : "quiet" }),
        cell(seconds?.toFixed(2) ?? "–"), cell(slowness ? `${slowness.toFixed(1)}×` : "–"),
        cell(slowness && bar("deep", slowness / slowest), { class: "wide" }))))),
    quiet("Missed: you guessed when it gave a safe cell. Pace: your time on it, against a plain move as far away."));
}

/* A dot for each win, and with enough of them a line through their running mean. */
function drawPlot(plot, values, unit) {
  const { width, height } = plot.getBoundingClientRect(), left = 38, top = 8, bottom = height - 22;
  const [least, most] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
  const rough = Math.max(most - least, most / 10) / 3, power = 10 ** Math.floor(Math.log10(rough));
  const tick = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const low = Math.floor(least / tick), high = Math.max(low + 1, Math.ceil(most / tick));
  const x = (index) => left + ((width - left) * (index + 0.5)) / values.length;
  const y = (value) => bottom - ((bottom - top) * (value / tick - low)) / (high - low);
  const ticks = Array.from({ length: high - low + 1 }, (_, n) => Number(((low + n) * tick).toPrecision(6)));
  const reach = Math.max(2, Math.round(values.length / 10)), isCrowded = values.length > 100;
  const means = values.map((_, index) => {
    const near = values.slice(Math.max(0, index - reach), index + reach + 1);
    return `${x(index)},${y(near.reduce((a, b) => a + b) / near.length)}`;
  });
  fill(plot,
    ticks.flatMap((value) => [svg("line", { x1: left, x2: width, y1: y(value), y2: y(value) }),
      svg("text", { x: left - 5, y: y(value) + 4, "text-anchor": "end" }, value + unit)]),
    svg("text", { x: left, y: height - 4 }, "First win"),
    svg("text", { x: width, y: height - 4, "text-anchor": "end" }, `Win ${values.length}`),
    values.map((value, index) => svg("circle", { cx: x(index), cy: y(value), r: isCrowded ? 2 : 3.5, opacity: isCrowded ? 0.3 : 0.5 },
      svg("title", {}, `Win ${index + 1}: ${value}${unit}`))),
    values.length >= data.fewestWins && svg("polyline", { points: means.join(" ") }));
}

function showForms() {
  const figure = (title, values, unit, colour) => {
    const plot = svg("svg", { class: "plot", style: tint(colour), role: "img", "aria-label": `${title} in each win` });
    new ResizeObserver(() => drawPlot(plot, values, unit)).observe(plot);
    return html("figure", {}, html("figcaption", { class: "quiet" }, title), plot);
  };
  fill(byId("forms"), !data.forms.length && quiet(data.noForm),
    data.forms.flatMap((form) => [html("p", {}, form.sentence), form.speed.length > 1 && html("div", { class: "pair" },
      figure("3BV/s", form.speed, "", "forced"), figure("Efficiency", form.efficiency, "%", "pattern"))]));
}

let puzzle, board, at, marks, isOver, cursor;

function openPuzzle(index) {
  puzzle = data.puzzles[(at = index % data.puzzles.length)];
  board = new Board(byId("view"), puzzle.width, puzzle.height);
  [marks, isOver] = [{}, false];
  const [left, top, right, bottom] = puzzle.area;
  board.cells.forEach((node, place) => {
    const [x, y] = board.xy(place);
    node.classList.toggle("aside", x < left || x > right || y < top || y > bottom);
  });
  cursor = ((top + bottom) >> 1) * puzzle.width + ((left + right) >> 1);
  [...byId("numbers").children].forEach((button, other) => button.setAttribute("aria-pressed", other === at));
  const flags = [...puzzle.symbols].filter((symbol) => symbol === "F").length;
  byId("task").textContent = puzzle.wantsMine ? "Click a cell that must be a mine." : "Click a cell that must be safe.";
  byId("source").textContent = `From ${puzzle.source}.` + (puzzle.total === null ? "" : ` Mines left: ${puzzle.total - flags}.`);
  reply();
  fitBoard();
  board.reveal([cursor, top * puzzle.width + left, bottom * puzzle.width + right]);
}

const fitBoard = () => board.fit(Math.max(260, innerHeight * (innerWidth <= 900 ? 0.45 : 0.7)));

function reply(outcome, colour, ...more) {
  fill(byId("reply"), outcome && html("p", { class: "outcome", style: tint(colour) }, outcome), more);
  byId("hint").disabled = byId("answer").disabled = isOver;
  board.show(puzzle.symbols, marks);
}

function explain(place, outcome, colour) {
  const [shown, card] = puzzle.answers.find(([answer]) => answer === place) ?? puzzle.answers[0];
  marks = structuredClone(card.marks);
  marks[place] = { shape: puzzle.wantsMine ? "mine" : "safe", ...marks[place], frame: "pattern" };
  if (puzzle.played !== place) marks[puzzle.played] = { ...marks[puzzle.played], frame: "plain" };
  isOver = true;
  for (const node of board.cells) node.classList.remove("aside");
  reply(shown === place ? outcome : `${outcome} So is this one:`, colour,
    html("div", { class: "told" }, board.tell(card.sentences)), quiet(puzzle.then));
}

function tryCell(place) {
  const risk = risksOf(puzzle.risks).get(place), name = board.name(place);
  if (isOver || puzzle.symbols[place] !== "H") return;
  if (risk === Number(puzzle.wantsMine)) {
    byId("numbers").children[at].classList.add("solved");
    return explain(place, "Right.", "pattern");
  }
  marks[place] = riskMark(risk);
  const truth = risk % 1 ? `is a guess, with a ${percent(risk)}% chance of a mine` : risk ? "is a mine" : "is safe";
  reply(`No: ${name} ${truth}. Try again.`, "slip");
}

function showPuzzles() {
  if (!data.puzzles.length) {
    return fill(byId("puzzle"), quiet("Puzzles are made from mistakes and hesitations, and these games gave none."));
  }
  fill(byId("numbers"), data.puzzles.map((_, index) => html("button", { onclick: () => openPuzzle(index) }, index + 1)));
  byId("view").onclick = (event) => tryCell(Number(event.target.dataset.place));
  byId("view").onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -puzzle.width, ArrowDown: puzzle.width, Enter: 0 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    if (board.cells[cursor + step]) cursor += step;
    if (!step) tryCell(cursor);
    board.light([cursor]);
    board.reveal([cursor]);
  };
  byId("hint").onclick = () => {
    for (const place of puzzle.numbers) marks[place] = { shape: "look" };
    reply(puzzle.hint + (puzzle.numbers.length ? " Start from what is framed." : ""), "forced");
  };
  byId("answer").onclick = () => {
    explain(puzzle.answers[0][0], "The answer:", "forced");
    board.reveal([puzzle.answers[0][0]]);
  };
  byId("next").onclick = () => openPuzzle(at + 1);
  onresize = fitBoard;
  openPuzzle(0);
}

for (const id of ["title", "overview"]) byId(id).textContent = data[id];
byId("notes").textContent = data.notes.join(" ");
showAdvice();
showLosses();
showPatterns();
showForms();
showPuzzles();
