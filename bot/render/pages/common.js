const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

/* Strings among the children become text nodes, so nothing from a file is ever markup. */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child || child === 0) node.append(child);
  return node;
}
const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const fill = (node, ...children) => { node.replaceChildren(); return filled(node, {}, children); };

const facts = (pairs) => pairs.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value)));
const groupStyle = (group) => (group == null ? null : `--group: ${data.groups[group].colour}`);
const percent = (risk) => Math.min(99, Math.max(1, Math.round(100 * risk))); // 0 and 100 would be proofs
const unpacked = (hex) => [...BigInt(`0x${hex}`).toString(2)].reverse().flatMap((bit, place) => (+bit ? place : []));
const risksOf = (groups) => new Map(groups.flatMap(([risk, hex]) => unpacked(hex).map((place) => [place, risk])));
const riskMark = (risk) => (risk % 1 ? { risk } : { shape: risk ? "mine" : "safe" });

const MARGIN = 22, LARGEST_SIDE = 44, LEAST_READABLE = 19, ZOOMED_SIDE = 28; // pixels
const NOTES = { wrong_flag: "!", unproved_flag: "?" };
const DRAWN = ["safe", "mine", "known_safe", "known_mine", "number", "look"];

/* A cell is known by its place, y * width + x. */
class Board {
  constructor(view, width, height) {
    Object.assign(this, { view, width, height, drawn: [], lit: [], here: [] });
    const labels = (axis, length) =>
      Array.from({ length }, (_, n) => html("span", { class: n % 5 ? `${axis} minor` : axis }, n));
    this.columns = labels("x", width);
    this.rows = labels("y", height);
    this.cells = Array.from({ length: width * height }, (_, place) => html("div", { class: "cell", "data-place": place }));
    /* In lines, since the browser would lay out the whole of a CSS grid again for each change. */
    const head = html("div", { class: "line head" }, html("span", { class: "y" }), this.columns);
    const lines = this.rows.map((label, y) => html("div", { class: "line" }, label, this.cells.slice(y * width, (y + 1) * width)));
    const style = `--columns: ${width}; --rows: ${height}; --margin: ${MARGIN}px`;
    this.grid = html("div", { class: "board", style }, head, lines);
    fill(view, this.grid);
  }

  xy(place) { return [place % this.width, Math.floor(place / this.width)]; }
  name(place) { return `(${this.xy(place).join(", ")})`; }

  /* A board too large to read scrolls, unless the whole is wanted. Returns whether it is that large. */
  fit(tallest, isWhole = false) {
    const spare = MARGIN + 6, room = [(this.view.offsetWidth - spare) / this.width, (tallest - spare) / this.height];
    const whole = Math.max(2, Math.floor(Math.min(LARGEST_SIDE, ...room))), isLarge = whole < LEAST_READABLE;
    this.side = isLarge && !isWhole ? ZOOMED_SIDE : whole;
    this.grid.style.setProperty("--side", `${this.side}px`);
    this.grid.classList.toggle("tiny", this.side < 15);
    this.view.style.maxHeight = `${tallest}px`;
    return isLarge;
  }

  show(symbols, marks) {
    this.light([]);
    this.cells.forEach((cell, place) => {
      const symbol = symbols[place], mark = marks[place], look = mark ? symbol + JSON.stringify(mark) : symbol;
      if (this.drawn[place] === look) return;
      this.drawn[place] = look;
      cell.dataset.symbol = symbol;
      fill(cell, /[1-8?]/.test(symbol) && symbol, mark && Board.marked(mark));
    });
  }

  static marked({ shape, letter, risk, group, frame, badge }) {
    const style = groupStyle(group), isGrouped = group != null && shape !== "number";
    return [
      DRAWN.includes(shape) && html("i", { class: shape, style }),
      isGrouped && svg("svg", { class: "group", style, viewBox: "-2 -2 4 4" },
        svg("polygon", { points: data.groups[group].outline.join(" ") })),
      risk && !isGrouped && html("i", { class: "percent", style: `--risk: ${risk}` }, percent(risk)),
      frame && html("i", { class: "frame", style: `--grade: var(--${frame})` }),
      badge && html("i", { class: "badge", style: `--grade: var(--${frame})` }, badge),
      letter && html("i", { class: "tag" }, letter),
      NOTES[shape] && html("i", { class: "note" }, NOTES[shape]),
    ];
  }

  light(places) {
    for (const place of this.lit) this.cells[place].classList.remove("lit");
    for (const place of (this.lit = places)) this.cells[place].classList.add("lit");
  }

  pointAt(place) {
    for (const label of this.here) label.classList.remove("here");
    const [x, y] = this.xy(place);
    this.here = place == null ? [] : [this.columns[x], this.rows[y]];
    for (const label of this.here) label.classList.add("here");
  }

  /* Scrolls only if they are not well in sight. If they do not all fit, the first one wins. */
  reveal(places) {
    if (!places.length) return;
    [["scrollLeft", "clientWidth"], ["scrollTop", "clientHeight"]].forEach(([scroll, size], axis) => {
      const room = this.view[size] - MARGIN, starts = places.map((place) => this.xy(place)[axis] * this.side);
      const span = (some) => [Math.min(...some) - this.side, Math.max(...some) + 2 * this.side];
      let [from, to] = span(starts);
      if (to - from > room) [from, to] = span(starts.slice(0, 1));
      if (from < this.view[scroll] || to > this.view[scroll] + room) this.view[scroll] = (from + to - room) / 2;
    });
  }

  /* Paragraphs whose parts light the cells that they speak of. */
  tell(sentences) {
    const part = ([text, places, group]) =>
      html("span", {
        class: group == null ? "part" : "part grouped",
        style: groupStyle(group),
        onmouseenter: () => this.light(places),
        onmouseleave: () => this.light([]),
        onclick: () => this.reveal(places),
      }, text);
    return sentences.map((parts) => html("p", {}, parts.map((one) => (Array.isArray(one) ? part(one) : one))));
  }
}

