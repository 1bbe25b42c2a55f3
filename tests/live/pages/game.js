// The rules that the test pages share. A page supplies the drawing.
// Its address may give width, height, mines, seed, and room to scroll in.
// The results so far go in the title.
// onNew is given the cells and the moves, for a page that takes the mouse in its own way.
function minesweeper({
  opening, needsFlags, flagsWin, flagsAtWin = true, seed = 1,
  drawCell, drawCount, onEnd, onNew, onDeal = () => {},
}) {
  const query = new URLSearchParams(location.search);
  const number = (name, usual) => Number(query.get(name) ?? usual);
  const width = number("width", 9), height = number("height", 9), mines = number("mines", 10);
  const board = document.getElementById("board"), results = [];
  let state = number("seed", seed), cells, isDealt, isOver, seconds, clock;

  if (query.has("room")) {
    document.body.style.cssText = `padding-top: ${number("room")}px; min-height: 100vh`;
  }

  const random = (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  const around = (cell) =>
    cells.filter((c) => c !== cell && Math.abs(c.x - cell.x) < 2 && Math.abs(c.y - cell.y) < 2);
  const count = () => drawCount(mines, cells.filter((c) => c.isFlagged).length, seconds);

  function newGame() {
    clearInterval(clock);
    [isDealt, isOver, seconds] = [false, false, 0];
    board.replaceChildren();
    board.style.gridTemplateColumns = `repeat(${width}, max-content)`;
    cells = Array.from({ length: width * height }, (_, i) => {
      const cell = { x: i % width, y: Math.floor(i / width), node: document.createElement("div") };
      cell.node.onmouseup = (event) => isOver || (event.button ? flag : click)(cell);
      board.append(cell.node);
      drawCell(cell, 0);
      return cell;
    });
    onNew({ cells, width, height, mines, around, deal, click, flag });
    count();
  }

  function deal(first) {
    const spared = [first, ...(opening ? around(first) : [])];
    const free = cells.filter((cell) => !spared.includes(cell));
    for (let i = 0; i < mines; i++) free.splice(random(free.length), 1)[0].isMine = true;
    onDeal(first);
    for (const cell of cells) cell.number = around(cell).filter((c) => c.isMine).length;
    clock = setInterval(() => { seconds++; count(); }, 1000);
    isDealt = true;
  }

  function click(cell) {
    if (cell.isOpen || cell.isFlagged) return;
    if (!isDealt) deal(cell);
    if (cell.isMine) {
      cell.isFatal = true;
      [cell, ...cells.filter((c) => c.isMine && !c.isFlagged && c !== cell)].forEach((mine, i) => {
        mine.isOpen = true;
        drawCell(mine, i);
      });
      return end("lost");
    }
    for (let wave = [cell], step = 0; wave.length; step++) {
      for (const c of wave) { c.isOpen = true; drawCell(c, step); }
      const next = wave.filter((c) => !c.number).flatMap(around);
      wave = [...new Set(next)].filter((c) => !c.isOpen && !c.isFlagged);
    }
    checkWin();
  }

  function flag(cell) {
    if (cell.isOpen) return;
    cell.isFlagged = !cell.isFlagged;
    drawCell(cell, 0);
    count();
    checkWin();
  }

  function checkWin() {
    const isCleared = cells.every((c) => (c.isMine ? c.isFlagged || !needsFlags : c.isOpen));
    const isAllFlagged = isDealt && cells.every((c) => !c.isMine === !c.isFlagged);
    if (!isCleared && !(flagsWin && isAllFlagged)) return;
    for (const cell of cells.filter((c) => c.isMine && flagsAtWin)) {
      cell.isFlagged = true;
      drawCell(cell, 0);
    }
    count();
    end("won");
  }

  function end(result) {
    clearInterval(clock);
    isOver = true;
    results.push(result[0]);
    document.title = `page:${results.join("")}:`;
    onEnd(result);
  }

  document.title = "page::";
  document.oncontextmenu = () => false;
  newGame();
  return newGame;
}
