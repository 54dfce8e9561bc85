// Paints a board. Digits are our own strokes, so no font on the machine affects the picture.

const MARGIN = 8;
const CELL = 80;
const GUTTER = 4;
const SIDE = 2 * MARGIN + 4 * CELL;
const BOARD_COLOUR = "#222c44";
const DARK = "#141b2b";
const LIGHT = "#ffffff";

// By power of two: the tile's colour and its digits' colour.
const TILES = [
  ["#313e5e"],
  ["#eef2f8", DARK], ["#c7e0ff", DARK], ["#8fe3d0", DARK], ["#a8e26b", DARK],
  ["#ffe066", DARK], ["#ffab4a", DARK], ["#d9412f", LIGHT], ["#c22a72", LIGHT],
  ["#8a3ad1", LIGHT], ["#3556dd", LIGHT], ["#0a7d68", LIGHT], ["#05070c", LIGHT],
];

// Each is 10 wide and 18 high.
const DIGITS = [
  "M5 0C1 0 0 4 0 9S1 18 5 18 10 14 10 9 9 0 5 0Z",
  "M1 4L6 0V18M1.5 18H10",
  "M0.5 3.5C1.5 -1.2 9.5 -1.2 9.5 4.8C9.5 9 3 13 0 18H10",
  "M0.5 2.3C3 -1.3 9.3 -0.6 9.3 4.2C9.3 7 7 8.5 4.2 8.5C8 8.5 10 10.3 10 13C10 18.8 2.5 19.3 0 15.5",
  "M7.5 18V0L-0.3 12.5H10.5",
  "M9 0H1.6L0.8 8.2C4 5.6 10 6.5 10 12.3C10 18.8 2.5 19.3 0 15.7",
  "M8.8 1.2C4 -2 0 2 0 10C0 15 1.5 18 5 18C11.7 18 11.7 7 5.2 7C2.5 7 0.5 9 0.1 11",
  "M0 0H10L3.5 18",
  "M5 8.3C-0.8 8.3 -0.8 0 5 0S10.8 8.3 5 8.3C-1.7 8.3 -1.7 18 5 18S11.7 8.3 5 8.3Z",
  "M1.2 16.8C6 20 10 16 10 8C10 3 8.5 0 5 0C-1.7 0 -1.7 11 4.8 11C7.5 11 9.5 9 9.9 7",
].map((outline) => new Path2D(outline));
const ADVANCE = 15;

function paintTile(pen, tile) {
  const [colour, digitColour] = TILES[tile ? Math.min(Math.log2(tile), TILES.length - 1) : 0];
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(GUTTER, GUTTER, CELL - 2 * GUTTER, CELL - 2 * GUTTER, 9);
  pen.fill();
  if (!tile) return;
  const digits = [...String(tile)];
  const width = ADVANCE * (digits.length - 1) + 10;
  const scale = Math.min(1.7, 58 / width);
  pen.translate((CELL - width * scale) / 2, (CELL - 18 * scale) / 2);
  pen.scale(scale, scale);
  Object.assign(pen, { strokeStyle: digitColour, lineWidth: 2.8, lineCap: "round", lineJoin: "round" });
  for (const digit of digits) {
    pen.stroke(DIGITS[digit]);
    pen.translate(ADVANCE, 0);
  }
}

// Each tile is painted once, so it has the same pixels in every cell.
const sprites = new Map();

function sprite(tile, density) {
  const key = `${tile}@${density}`;
  if (!sprites.has(key)) {
    const sheet = new OffscreenCanvas(CELL * density, CELL * density);
    const pen = sheet.getContext("2d");
    pen.scale(density, density);
    paintTile(pen, tile);
    sprites.set(key, sheet);
  }
  return sprites.get(key);
}

function paintBoard(canvas, board, density) {
  canvas.width = canvas.height = SIDE * density;
  const pen = canvas.getContext("2d");
  pen.scale(density, density);
  pen.fillStyle = BOARD_COLOUR;
  pen.fillRect(0, 0, SIDE, SIDE);
  board.forEach((row, y) =>
    row.forEach((tile, x) => pen.drawImage(sprite(tile, density), MARGIN + x * CELL, MARGIN + y * CELL, CELL, CELL)),
  );
}
