// With no habit this is a quick, plain game: the first click opens an area, a right click flags,
// nothing chords, a win places no flags, and the button or the key N starts the next game.
//
// The default seed needs no guess, and no mine total, after a first click at the top left: in the
// first five 9x9x10 games, and in the first 16x16x40 or 30x16x99 game. The first 9x9x10 game may
// also start at any other corner or the centre, and with start-mark, on the mark or at the top left.
const SEED = 454;
const HABITS = {
  "win-moves-board": "at the end, won or lost, a panel takes the board's place and pushes it down",
  "menu": "a right click opens the browser's menu; Shift and a click flags",
  "drag": "any movement with the button down cancels the click",
  "first-mine": "the first click of the first game is a mine",
  "one-mine-shown": "a loss shows only the fatal mine",
  "dialog": "the end brings a box over the board's middle, which OK or Esc closes",
  "modal": "the end dims the page, under a box whose Play again starts the next game",
  "alert": "the end brings alert()",
  "confirm": "the end brings confirm(), whose OK starts the next game",
  "flags-win": "flags on all the mines win, with safe cells still covered",
  "flags-at-win": "a win flags the mines",
  "emoji-flags": "a flag is an emoji that is larger than its cell's face",
  "redraw": "each click rebuilds the cells, whose pictures take 60 ms to come back",
  "pictures": "covered cells carry a picture",
  "start-mark": "the mines are dealt beforehand, around a cross on the middle cell",
  "emoji": "no lines, and emoji for everything",
  "slow": "cells are revealed one by one, 30 ms apart",
  "opened": "each game starts with its top left cell opened",
  "few-flags": "there are only as many flags as mines",
  "spent-flags": "opened and few-flags, with all flags on the last covered cells, right or wrong",
  "count-down": "each number drops by the flags beside it",
  "pause-cover": "a game in play pauses without the focus, and from P to P, under an opaque cover",
  "pause-dim": "the same, under a dark veil",
  "pause-covered": "the same, with cells that all look covered",
  "chord-primary": "the primary button chords on a number",
  "chord-middle": "the middle button chords on a number",
  "faces": "the new-game control is a face, which differs in play, after a win and after a loss",
};

const COLOURS = ["", "blue", "green", "red", "navy", "maroon", "teal", "black", "gray"];
const svg = (shapes) => `<svg viewBox="0 0 22 22">${shapes}</svg>`;
const FLAG = svg(`<path d="M12 3v8L4 7z" fill="red"/><path d="M11 10h2v6h4v3H5v-3h6z"/>`);
const MINE = svg(`<circle cx="11" cy="11" r="6"/>
  <path d="M11 2v18M2 11h18M5 5l12 12M17 5L5 17" stroke="#000" stroke-width="1.5"/>`);
const CROSS = svg(`<path d="M5 5l12 12M17 5L5 17" stroke="#080" stroke-width="3"/>`);
const PICTURE = svg(`<rect width="22" height="22" fill="#45b"/>
  <text x="11" y="18" text-anchor="middle" fill="#fff">?</text>`);

const $ = (id) => document.getElementById(id);
const asked = new URLSearchParams(location.search).get("habit")?.split(",").filter(Boolean) ?? [];
const unknown = asked.filter((name) => !(name in HABITS));
if (unknown.length) throw new Error((document.title = `page::unknown=${unknown}:`));
const has = (...names) => names.some((name) => asked.includes(name));
const classes = document.body.classList;
classes.add(...asked);

const counts = { presses: 0, stray: 0, late: 0, chords: 0, drags: 0, menus: 0, keys: 0, held_ms: 0 };
const results = [], unrevealed = [], pauses = new Set();
let game, isOver, ending, press;

// Drawing

function face(cell, isOpen, isFlagged) {
  if (isOpen && cell.isMine) return has("emoji") ? "💣" : MINE;
  if (isOpen) {
    const flags = has("count-down") ? game.around(cell).filter((c) => c.isFlagged).length : 0;
    const number = cell.number - flags;
    cell.node.style.color = COLOURS[number] ?? "black";
    if (has("emoji")) return number ? `${number}\ufe0f\u20e3` : "🌱";
    return number || "";
  }
  if (isFlagged) return has("emoji", "emoji-flags") ? "🚩" : FLAG;
  if (cell.isStart) return CROSS;
  return has("emoji") ? "⬜" : has("pictures") ? PICTURE : "";
}

function draw(cell) {
  const isHidden = has("pause-covered") && pauses.size > 0;
  const isSpared = has("one-mine-shown") && cell.isMine && !cell.isFatal;
  const isOpen = cell.isOpen && !isHidden && !isSpared && !unrevealed.includes(cell);
  const isFlagged = cell.isFlagged && !isHidden;
  cell.node.className = isOpen ? (cell.isFatal ? "open fatal" : "open") : isFlagged ? "flag" : "";
  cell.node.innerHTML = face(cell, isOpen, isFlagged);
}

function redraw() {
  $("board").replaceChildren(...game.cells.map((cell) => cell.node));
  classes.add("redrawing");
  setTimeout(() => classes.remove("redrawing"), 60);
}

if (has("slow")) setInterval(() => unrevealed.length && draw(unrevealed.shift()), 30);

// The start and the end of a game

const flagged = () => game.cells.filter((cell) => cell.isFlagged);

function onNew(next) {
  [game, isOver, unrevealed.length] = [next, false, 0];
  clearTimeout(ending);
  pauses.clear();
  classes.remove("ended", "paused");
  if (has("faces")) $("new").textContent = "🙂";
  for (const cell of game.cells) cell.node.onmouseup = (event) => release(cell, event);
  if (has("start-mark")) {
    const start = game.cells[(game.height >> 1) * game.width + (game.width >> 1)];
    start.isStart = true;
    game.deal(start);
    draw(start);
  }
  if (has("opened", "spent-flags")) game.click(game.cells[0]);
  if (has("spent-flags")) game.cells.filter((c) => !c.isOpen).slice(-game.mines).forEach(game.flag);
}

function onDeal(first) {
  if (!has("first-mine") || results.length) return;
  game.cells.find((cell) => cell.isMine).isMine = false;
  first.isMine = true;
}

function onEnd(result) {
  isOver = true;
  results.push(result[0]);
  const words = result === "won" ? "You won!" : "You lost.";
  const show = () => {
    if (has("faces")) $("new").textContent = result === "won" ? "😎" : "😵";
    $("panel").textContent = $("verdict").textContent = words;
    classes.add("ended");
    // A browser's dialog stops the drawing, so the board gets a moment first.
    if (has("alert")) ending = setTimeout(() => alert(words), 100);
    if (has("confirm")) ending = setTimeout(() => confirm(`${words} Again?`) && newGame(), 100);
    report();
  };
  if (unrevealed.length) ending = setTimeout(show, 30 * unrevealed.length);
  else show();
}

// The mouse and the keys

function flag(cell) {
  const isSpent = has("few-flags", "spent-flags") && flagged().length >= game.mines;
  if (cell.isFlagged || !isSpent) game.flag(cell);
  if (has("count-down")) game.around(cell).forEach(draw);
}

function chord(cell) {
  const near = game.around(cell), covered = near.filter((c) => !c.isOpen && !c.isFlagged);
  if (near.filter((c) => c.isFlagged).length !== cell.number || !covered.length) return;
  counts.chords++;
  for (const c of covered) if (!isOver) game.click(c);
}

function release(cell, { button, shiftKey }) {
  if (isOver || pauses.size) return;
  if (press?.isDrag) return void counts.drags++;
  if (has("menu") ? button === 0 && shiftKey : button === 2) flag(cell);
  else if (cell.isOpen && has(["chord-primary", "chord-middle"][button])) chord(cell);
  else if (button === 0) game.click(cell);
  if (has("redraw")) redraw();
}

function pause(cause, isOn) {
  if (!has("pause-cover", "pause-dim", "pause-covered")) return;
  if (isOn && !isOver && game.cells.some((cell) => cell.isOpen)) pauses.add(cause);
  else pauses.delete(cause);
  classes.toggle("paused", pauses.size > 0);
  game.cells.forEach(draw);
}

document.onmousedown = (event) => {
  press = { since: event.timeStamp };
  counts.presses++;
  const isAway = classes.contains("ended") && has("win-moves-board", "dialog", "modal");
  if (event.target.closest(".control")) return;
  if (!event.target.closest("#board") || isAway || pauses.size) counts.stray++;
  else if (isOver) counts.late++;
  if (event.button === 1) event.preventDefault(); // or it may start to scroll
};
document.onmousemove = (event) => {
  if (has("drag") && press && event.buttons) press.isDrag = true;
};
document.onmouseup = (event) => {
  if (press) counts.held_ms = Math.max(counts.held_ms, Math.round(event.timeStamp - press.since));
  press = null;
};
document.onkeydown = ({ key }) => {
  counts.keys++;
  if (key === "n") newGame();
  if (key === "p") pause("key", !pauses.has("key"));
  if (key === "Escape" && has("dialog")) classes.remove("ended");
};
window.onblur = () => pause("focus", true);
window.onfocus = () => pause("focus", false);

// The report, which browser.py's Report explains

function centre(node) {
  const box = node.getBoundingClientRect(), zoom = devicePixelRatio;
  const frame = (outerWidth - innerWidth * zoom) / 2;
  const left = screenX + frame, top = screenY + outerHeight - innerHeight * zoom - frame;
  return [left + zoom * (box.x + box.width / 2), top + zoom * (box.y + box.height / 2)];
}

function report() {
  const [[x, y], [nextX]] = game.cells.slice(0, 2).map((cell) => centre(cell.node));
  const [control_x, control_y] = centre($("answer").offsetParent ? $("answer") : $("new"));
  const facts = {
    ...counts,
    flags: flagged().length,
    opened: game.cells.filter((cell) => cell.isOpen && !cell.isMine).length,
    paused: Number(pauses.size > 0),
    x, y, pitch: nextX - x, control_x, control_y,
  };
  const words = Object.entries(facts).map(([name, value]) => `${name}=${+value.toFixed(2)}`);
  const title = `page:${results.join("")}:${words.join(" ")}:`;
  if (document.title !== title) document.title = title;
}

const newGame = minesweeper({
  seed: SEED,
  opening: true,
  flagsWin: has("flags-win"),
  flagsAtWin: has("flags-at-win"),
  drawCell(cell) {
    if (has("slow") && cell.isOpen) unrevealed.push(cell);
    else draw(cell);
  },
  drawCount(mines, flags, seconds) {
    const left = mines - flags;
    $("left").textContent = left < 0 ? left : String(left).padStart(3, "0");
    $("time").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  },
  onNew, onDeal, onEnd,
});
$("new").onclick = newGame;
$("answer").textContent = has("modal") ? "Play again" : "OK";
$("answer").onclick = has("modal") ? newGame : () => classes.remove("ended");
if (has("menu")) document.oncontextmenu = () => { counts.menus++; press = null; };
setInterval(report, 50);
report();
