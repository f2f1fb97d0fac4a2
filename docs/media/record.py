#!/usr/bin/env python3
"""Records the README's picture: it plays the real game in a pseudo-terminal, and writes what it shows as a GIF.

    cargo build --release
    python3 docs/media/record.py [--binary PATH] [--level NAME] [--seed N] [--out FILE]

It needs Unix, the Python packages pyte and pillow, and the font DejaVu Sans Mono.
"""

import argparse
import fcntl
import os
import pty
import select
import struct
import subprocess
import tempfile
import termios
import time
from collections import Counter
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

COLUMNS, ROWS = 104, 28
FONT_SIZE, CELL_WIDTH, CELL_HEIGHT = 15, 9, 18
FRAME_SECONDS = 0.1
PLAYERS = ["--blue", "balanced:elite", "--red", "balanced:regular"]
DOWN, RIGHT, LEFT, PAGE_UP, ESCAPE = "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[5~", "\x1b"

# Keys, and the seconds to watch after them.
SCRIPT = [
    (">", 7),  # past the approach
    (" i", 3),  # why
    (RIGHT, 3),  # why not
    (RIGHT * 2 + DOWN * 5 + "\r" + DOWN, 3),  # the candidates of a query
    (LEFT + " ", 3),  # the live brain
    (PAGE_UP, 3),  # the commander's
    (ESCAPE, 0.2),
    ("l1", 3),  # what that side believes
]

# A font's blocks leave gaps between cells, so these are filled in: from and to, as shares of the height.
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1)}


def film(command):
    """The screen's cells, at every frame."""
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    terminal, inside = pty.openpty()
    fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
    frames = []
    with tempfile.TemporaryDirectory() as home:
        environment = {"TERM": "xterm-256color", "FIRETEAM_HOME": home}
        game = subprocess.Popen(command, stdin=inside, stdout=inside, env=environment, start_new_session=True)
        try:
            while "whole view" not in screen.display[0]:
                if not select.select([terminal], [], [], 10)[0]:
                    raise SystemExit("the game did not start")
                stream.feed(os.read(terminal, 1 << 16))
            due = time.monotonic()
            for keys, seconds in SCRIPT:
                os.write(terminal, keys.encode())
                for _ in range(round(seconds / FRAME_SECONDS)):
                    due += FRAME_SECONDS
                    # A picture that has begun to arrive is waited for.
                    while select.select([terminal], [], [], max(due - time.monotonic(), 0.005))[0]:
                        stream.feed(os.read(terminal, 1 << 16))
                    frames.append([[screen.buffer[y][x] for x in range(COLUMNS)] for y in range(ROWS)])
        finally:
            game.kill()
            game.wait()
    return frames


def painter():
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", FONT_SIZE) for weight in ("", "-Bold")]
    painted = {}

    def paint(cell):
        if cell not in painted:
            ink, paper = ("#121212" if colour == "default" else f"#{colour}" for colour in (cell.fg, cell.bg))
            painted[cell] = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), paper)
            pen = ImageDraw.Draw(painted[cell])
            if cell.data in BLOCKS:
                top, bottom = (share * CELL_HEIGHT for share in BLOCKS[cell.data])
                pen.rectangle((0, top, CELL_WIDTH, bottom), ink)
            else:
                pen.text((0, 0), cell.data, ink, fonts[cell.bold])
        return painted[cell]

    return paint


def main():
    here = Path(__file__).parent
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", default=here / "../../target/release/fireteam")
    parser.add_argument("--level", default="crossing")
    parser.add_argument("--seed", default="4")
    parser.add_argument("--out", default=here / "fireteam.gif")
    args = parser.parse_args()

    paint, pictures = painter(), []
    for frame in film([args.binary, "watch", args.level, "--seed", args.seed, *PLAYERS]):
        picture = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT))
        for y, row in enumerate(frame):
            for x, cell in enumerate(row):
                picture.paste(paint(cell), (x * CELL_WIDTH, y * CELL_HEIGHT))
        pictures.append(picture)

    # With one palette for all, a frame need hold only what has changed.
    usage = Counter()
    for picture in pictures[::5]:
        usage.update({colour: count for count, colour in picture.getcolors(1 << 24)})
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour, _ in usage.most_common(255) for channel in colour])
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(args.out, save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, loop=0, optimize=True)


if __name__ == "__main__":
    main()
