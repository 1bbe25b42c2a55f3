/* How each grade looks. The quiet ones get no badge. */
const GRADES = {
  plain: { sign: "✓", colour: "plain", isQuiet: true },
  pattern: { sign: "!", colour: "pattern" },
  deep: { sign: "!!", colour: "deep" },
  forced: { sign: "%", colour: "forced" },
  guess: { sign: "%", colour: "forced" },
  risky: { sign: "?!", colour: "risky" },
  needless: { sign: "?", colour: "needless" },
  slip: { sign: "??", colour: "slip" },
  wrong_flag: { sign: "×", colour: "wrong_flag" },
  unproved_flag: { sign: "~", colour: "risky" },
  unseen: { sign: "–", colour: "plain" },
  unflag: { sign: "–", colour: "plain", isQuiet: true },
  end: { name: "The end", sign: "■", colour: "plain", isQuiet: true },
};
for (const [grade, fields] of Object.entries(data.grades)) Object.assign(GRADES[grade], fields);
const ACTIONS = { open: "Open", chord: "Chord", flag: "Flag", unflag: "Unflag" };
const RESULTS = { won: ["Won", "pattern"], lost: ["Lost", "slip"] };
const LONGEST_PAUSE = 3; // seconds, when it plays

let game, steps, board, rows, at, timer, arrangement;

const resultOf = (one) => RESULTS[one.result] ?? ["Unfinished", "plain"];
const colourOf = (grade) => `--grade: var(--${GRADES[grade].colour})`;
const badge = (grade) => html("span", { class: "badge", style: colourOf(grade), "aria-hidden": true }, GRADES[grade].sign);
const isOn = (id) => byId(id).getAttribute("aria-pressed") === "true";
const setOn = (id, state) => byId(id).setAttribute("aria-pressed", state);
const nextKeyMove = () => steps.findIndex((step, index) => index > at && GRADES[step.grade].isKey);
const keyMoveBefore = () => steps.findLastIndex((step, index) => index < at && GRADES[step.grade].isKey);

function openGame(index) {
  game = data.games[index];
  steps = game.steps;
  board = new Board(byId("view"), game.width, game.height);
  board.arrow = board.grid.appendChild(svg("svg", { class: "arrow", viewBox: `0 0 ${game.width} ${game.height}` }));
  const [result, colour] = resultOf(game), date = game.playedAt && new Date(1000 * game.playedAt);
  const about = [game.board, game.player, game.client, date && date.toLocaleString([], { dateStyle: "medium", timeStyle: "short" })];
  fill(byId("about"), html("b", { style: `--grade: var(--${colour})` }, result),
    about.filter(Boolean).flatMap((text) => [" · ", html("bdi", {}, text)]));
  fill(byId("facts"), facts(game.facts));
  listMoves();
  drawGraphs();
  at = game.start;
  layOut();
  go(at);
}

function listMoves() {
  rows = steps.map((step, index) => {
    const grade = GRADES[step.grade], isEnd = step.grade === "end";
    return html("li", { style: colourOf(step.grade), onclick: () => go(index) },
      html("span", { class: "quiet" }, step.number),
      html("span", {}, isEnd ? resultOf(game)[0] : `${ACTIONS[step.action]} ${board.name(step.place)}`),
      grade.isQuiet ? html("span") : badge(step.grade),
      html("span", { class: "label" }, !grade.isQuiet && (step.skill ?? grade.name)),
      html("span", { class: "quiet" }, step.byBot ? "bot" : !isEnd && `${step.seconds.toFixed(2)} s`));
  });
  fill(byId("list"), rows);
  const filter = (grade, ...label) => html("button", { "aria-pressed": !grade, onclick: (event) => {
    for (const button of byId("filters").children) button.setAttribute("aria-pressed", button === event.currentTarget);
    rows.forEach((row, index) => (row.hidden = Boolean(grade) && steps[index].grade !== grade));
    go(rows[at].hidden ? rows.findIndex((row) => !row.hidden) : at);
  } }, ...label);
  fill(byId("filters"), filter(null, `All ${steps.length - 1}`), Object.entries(GRADES).map(([grade, { name, isQuiet }]) => {
    const count = steps.filter((step) => step.grade === grade).length;
    return !isQuiet && count > 0 && filter(grade, badge(grade), `${name} ${count}`);
  }));
}

function drawGraphs() {
  /* One long break must not flatten all the other bars. */
  const times = steps.map((step) => step.seconds ?? 0), sorted = [...times].sort((a, b) => a - b);
  const top = Math.max(1, Math.ceil(Math.min(sorted.at(-1), 4 * sorted[Math.floor(0.95 * sorted.length)])));
  const strokes = (heights, kind, draw) => Object.keys(GRADES).map((grade) => svg("path", {
    class: kind + (GRADES[grade].isKey && kind === "bars" ? " key" : ""),
    style: colourOf(grade),
    d: heights.map((height, index) => (height && steps[index].grade === grade ? draw(index + 0.5, 1 - height) : "")).join(""),
  }));
  const bars = (heights) => strokes(heights, "bars", (x, y) => `M${x} 1V${y}`);
  const graph = (id, label, ...paths) => fill(byId(id),
    svg("svg", { viewBox: `0 0 ${steps.length} 1`, preserveAspectRatio: "none", role: "img", "aria-label": label }, ...paths));
  let survival = 1;
  const falls = steps.map((step, index) => (step.risk ? `H${index + 0.5}V${1 - (survival *= 1 - step.risk)}` : ""));
  const risks = steps.map((step) => step.risk ?? (GRADES[step.grade].isKey ? 0.001 : 0));
  graph("risk-graph", "Risk by move", svg("path", { class: "survival", d: `M0 1V0${falls.join("")}H${steps.length}V1z` }),
    bars(risks), strokes(risks, "dots", (x, y) => `M${x} ${y}v0`));
  graph("time-graph", "Time by move", bars(times.map((seconds) => Math.min(1, seconds / top))));
  byId("longest").textContent = `${top} s${sorted.at(-1) > top ? " or more" : ""}`;
}

function layOut() {
  const isNarrow = innerWidth <= 900, tallest = isNarrow ? 0.4 * innerHeight : Math.max(360, innerHeight - 425);
  byId("whole").hidden = !board.fit(tallest, isOn("whole"));
  const bar = Math.min(14, Math.max(1, (0.7 * byId("time-graph").offsetWidth) / steps.length));
  byId("graphs").style.setProperty("--bar", `${bar}px`);
}

function go(index, keepsPlaying = false) {
  if (!keepsPlaying) pause();
  if (!steps[index]) return;
  rows[at]?.removeAttribute("aria-current");
  at = index;
  arrangement = null;
  const step = steps[at], row = rows[at], list = byId("list");
  row.setAttribute("aria-current", true);
  byId("graphs").style.setProperty("--at", `${(100 * (at + 0.5)) / steps.length}%`);
  byId("first").disabled = byId("back").disabled = at === 0;
  byId("last").disabled = byId("next").disabled = at === steps.length - 1;
  byId("guess").disabled = nextKeyMove() < 0;
  byId("risks").disabled = !step.risks;
  tellVerdict(step);
  drawBoard();
  const below = row.offsetTop - list.scrollTop;
  if (!row.hidden && (below < 0 || below > list.clientHeight - row.offsetHeight)) {
    list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
  }
}

function tellVerdict(step) {
  const place = step.number && `${step.fatal ? "Fatal move" : "Move"} ${step.number}`;
  byId("verdict").style.cssText = colourOf(step.grade);
  fill(byId("heading"), badge(step.grade), step.skill ?? GRADES[step.grade].name, html("span", { class: "quiet" }, place));
  fill(byId("told"), board.tell(step.sentences));
  const buttons = (step.arrangements ?? []).map((mines, index) => html("button", { "aria-pressed": false, onclick: () => {
    arrangement = arrangement === mines ? null : mines;
    buttons.forEach((button, other) => button.setAttribute("aria-pressed", other === index && arrangement !== null));
    drawBoard();
  } }, index + 1));
  const toFlag = () => go(steps.findIndex((other) => other.number === step.blames));
  fill(byId("more"), buttons.length > 0 && html("span", { class: "quiet" }, "Arrangements"), buttons,
    step.blames && html("button", { onclick: toFlag }, `See the flag being placed, in move ${step.blames}`));
}

function drawBoard() {
  const step = steps[at], symbols = Array(game.width * game.height).fill("H");
  let seconds = 0;
  for (const earlier of steps.slice(0, at + 1)) {
    seconds += earlier.seconds ?? 0;
    for (const [symbol, places] of Object.entries(earlier.changes)) for (const place of places) symbols[place] = symbol;
  }
  const left = game.total - symbols.filter((symbol) => "FX".includes(symbol)).length;
  byId("clock").textContent = `${seconds.toFixed(2)} s` + (game.total === null ? "" : ` · Mines left: ${left}`);

  let marks = structuredClone(step.marks);
  const mark = (place, fields) => (marks[place] = { ...marks[place], ...fields });
  const played = step.grade === "end" ? steps.find((other) => other.fatal) : step, grade = played && GRADES[played.grade];
  const better = grade?.isKey ? Number(Object.keys(marks).find((place) => marks[place].advised) ?? step.place) : step.place;
  if (arrangement !== null) {
    marks = {};
    symbols.forEach((symbol, place) => "F?".includes(symbol) && (symbols[place] = "H"));
    for (const place of unpacked(arrangement)) symbols[place] = "*";
  } else if (isOn("risks")) {
    for (const [place, risk] of risksOf(step.risks ?? [])) if (symbols[place] !== "F") mark(place, riskMark(risk));
  }
  const isAsGood = step.risk && Math.abs(step.marks[better]?.risk - step.risk) < 1e-9;
  const hasBetter = played === step && better !== step.place && !isAsGood;
  if (hasBetter) mark(better, { frame: "pattern" });
  if (played) mark(played.place, { frame: grade.isQuiet ? "accent" : grade.colour, badge: !grade.isQuiet && grade.sign });
  board.show(symbols, marks);
  board.pointAt(played?.place);
  fill(board.arrow, hasBetter && arrow(board.xy(step.place), board.xy(better)));
  board.reveal([played?.place, hasBetter && better].filter(Number.isInteger));
}

/* From the cell that was played to the better one, clear of both. Neighbours need none. */
function arrow([x, y], [toX, toY]) {
  const tip = Math.hypot(toX - x, toY - y) - 0.65, turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return tip > 1.2 && svg("path", {
    d: `M.7 -.06H${tip - 0.45}v-.18L${tip} 0l-.45 .24v-.18H.7z`,
    transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${turn})`,
  });
}

function pause() {
  clearTimeout(timer);
  setOn("play", false);
}

function playOn() {
  if (at === steps.length - 1) return pause();
  timer = setTimeout(() => { go(at + 1, true); playOn(); }, 1000 * Math.min(steps[at + 1].seconds ?? 0.5, LONGEST_PAUSE));
}

const actions = {
  first: () => go(0),
  back: () => go(at - 1),
  next: () => go(at + 1),
  last: () => go(steps.length - 1),
  guess: () => go(nextKeyMove()),
  risks: () => { setOn("risks", !isOn("risks")); drawBoard(); },
  whole: () => { setOn("whole", !isOn("whole")); layOut(); drawBoard(); },
  play: () => {
    if (isOn("play")) return pause();
    if (at >= steps.length - 2) go(0);
    setOn("play", true);
    playOn();
  },
};
const keys = { Home: actions.first, ArrowLeft: actions.back, ArrowRight: actions.next, End: actions.last,
  g: actions.guess, G: () => go(keyMoveBefore()), r: actions.risks, z: actions.whole, " ": actions.play };

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
document.onkeydown = (event) => {
  const isTaken = event.key === " " && event.target.matches?.("button, select");
  if (!keys[event.key] || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
};
/* Space should play after a click on a button, and not press that again. */
document.onmousedown = (event) => { if (event.target.closest("button")) event.preventDefault(); };
for (const graph of document.querySelectorAll(".graph")) {
  const seek = (event) => {
    const { left, width } = graph.getBoundingClientRect(), exact = (steps.length * (event.clientX - left)) / width - 0.5;
    /* A bar may be thinner than a finger, so a key move close by wins. */
    const away = (index) => (Math.abs(index - exact) * width) / steps.length - 6 * Boolean(GRADES[steps[index].grade].isKey);
    go([...steps.keys()].reduce((best, index) => (away(index) < away(best) ? index : best)));
  };
  graph.onclick = seek;
  graph.onpointermove = (event) => { if (event.buttons) seek(event); };
}
byId("view").onclick = (event) => {
  const { place, symbol } = event.target.dataset;
  if (place) go(steps.slice(0, at + 1).findLastIndex((step) => step.changes[symbol]?.includes(Number(place))) - 1);
};
onresize = layOut;

byId("title").textContent = data.title;
byId("games").hidden = data.games.length === 1;
fill(byId("games"), data.games.map((one) => html("option", {}, `${one.name}: ${resultOf(one)[0].toLowerCase()}`)));
byId("games").onchange = (event) => openGame(event.target.selectedIndex);
openGame(0);
