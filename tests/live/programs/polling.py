"""A Tk game that works as game engines do: it reads the pointer's place a frame after a click.

It prints a line of JSON for each event: `ready`, `press`, `result`, `stray` (a press off the cells
and the button), `misplaced` (a click that it applied elsewhere than it was pressed) and `missed`
(with --held, a button that was up again before any frame saw it).
"""

import argparse
import tkinter

from tests.live.programs.board import COLOURS, Board, add_board_options, click, report

PITCH, LEFT, TOP = 30, 20, 64
BUTTON = (110, 16, 220, 48)


class Game:
    def __init__(self, board, hz, needs_holding):
        self.board, self.frame_ms, self.needs_holding = board, round(1000 / hz), needs_holding
        self.unseen, self.seen = [], []  # presses, before and after a frame has noticed them
        self.root = tkinter.Tk()
        self.root.title("polling mines")
        self.root.geometry("+120+100")
        width, height = 2 * LEFT + PITCH * board.width, TOP + LEFT + PITCH * board.height
        self.canvas = tkinter.Canvas(width=width, height=height, bg="white", highlightthickness=0)
        self.canvas.pack()
        self.canvas.bind("<ButtonPress>", self.press)
        self.canvas.bind("<ButtonRelease>", self.release)
        self.root.bind("n", lambda _: self.new_game())
        self.draw()

    def run(self):
        self.canvas.wait_visibility()
        report("ready")
        self.frame()
        self.root.mainloop()

    def target(self, x, y):
        """A cell, "new" or None, for a point on the screen."""
        x, y = x - self.canvas.winfo_rootx(), y - self.canvas.winfo_rooty()
        if BUTTON[0] <= x < BUTTON[2] and BUTTON[1] <= y < BUTTON[3]:
            return "new"
        cell = (x - LEFT) // PITCH, (y - TOP) // PITCH
        return cell if cell in self.board.cells else None

    def press(self, event):
        pressed = self.target(event.x_root, event.y_root)
        report("press" if pressed else "stray", button=event.num, cell=pressed)
        self.unseen.append((event.num, pressed))

    def release(self, event):
        for button, pressed in self.unseen[:]:
            if self.needs_holding and button == event.num:
                self.unseen.remove((button, pressed))
                report("missed", button=button, cell=pressed)

    def frame(self):
        self.root.after(self.frame_ms, self.frame)
        due, self.seen, self.unseen = self.seen, self.unseen, []
        for button, pressed in due:
            applied = self.target(*self.root.winfo_pointerxy())
            if applied != pressed:
                report("misplaced", button=button, cell=pressed, applied=applied)
            if applied == "new":
                self.board.new_game()
            elif applied:
                click(self.board, applied, button)
        if due:
            self.draw()

    def new_game(self):
        self.board.new_game()
        self.draw()

    def draw(self):
        canvas, board = self.canvas, self.board
        canvas.delete("all")
        canvas.create_rectangle(LEFT, 16, LEFT + 64, 48, fill="black")
        self.write(LEFT + 32, 32, f"{board.total - len(board.flags):03}", "red")
        canvas.create_rectangle(*BUTTON, fill="#e4e4e4")
        self.write(165, 32, (board.result or "new").title(), "black")
        for cell in board.cells:
            self.draw_cell(cell, LEFT + PITCH * cell[0], TOP + PITCH * cell[1])

    def draw_cell(self, cell, x, y):
        canvas, board, right, bottom = self.canvas, self.board, x + PITCH, y + PITCH
        is_mine = board.result == "lost" and cell in board.mines
        if is_mine or cell in board.opened:
            canvas.create_rectangle(x, y, right, bottom, fill="#d4d4d4", outline="#888")
            if is_mine:
                canvas.create_oval(x + 7, y + 7, right - 7, bottom - 7, fill="black")
            elif number := board.number(cell):
                self.write(x + PITCH // 2, y + PITCH // 2 + 1, number, COLOURS[number])
            return
        canvas.create_rectangle(x, y, right, bottom, fill="#777", width=0)
        canvas.create_polygon(x, y, right, y, x, bottom, fill="#f4f4f4")
        canvas.create_rectangle(x + 3, y + 3, right - 3, bottom - 3, fill="#bbb", width=0)
        if cell in board.flags:
            canvas.create_polygon(x + 17, y + 6, x + 17, y + 16, x + 7, y + 11, fill="red")
            canvas.create_line(x + 16, y + 14, x + 16, y + 22, width=2)
            canvas.create_line(x + 9, y + 22, x + 22, y + 22, width=3)

    def write(self, x, y, text, colour):
        self.canvas.create_text(x, y, text=text, fill=colour, font=("DejaVu Sans", -20, "bold"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_board_options(parser)
    parser.add_argument("--hz", type=int, default=60, help="frames a second")
    parser.add_argument("--held", action="store_true", help="see only a button down at a frame")
    options = parser.parse_args()
    board = Board(options.width, options.height, options.mines, options.seed)
    Game(board, options.hz, options.held).run()


if __name__ == "__main__":
    main()
