// A game is a value: { board, random, score, over }. The board is four rows, with 0 for no tile.
// In a `closed` one no new tile appears.

const transpose = (rows) => rows.map((_, x) => rows.map((row) => row[x]));
const mirror = (rows) => rows.map((row) => [...row].reverse());
const same = (rows) => rows;

// How to turn the board so that the move goes left, and how to turn it back.
const TURNS = {
  left: [same, same],
  right: [mirror, mirror],
  up: [transpose, transpose],
  down: [(rows) => mirror(transpose(rows)), (rows) => transpose(mirror(rows))],
};

function slide(board, direction) {
  const [turn, turnBack] = TURNS[direction];
  let gained = 0;
  const rows = turn(board).map((row) => {
    const tiles = row.filter(Boolean);
    for (let i = 0; i + 1 < tiles.length; i++) {
      if (tiles[i] === tiles[i + 1]) {
        tiles.splice(i, 2, 2 * tiles[i]);
        gained += tiles[i];
      }
    }
    return [...tiles, 0, 0, 0, 0].slice(0, 4);
  });
  const slid = turnBack(rows);
  return { slid, gained, moved: String(slid) !== String(board) };
}

// A counter, scrambled with MurmurHash3's finalizer into a number from 0 up to 1.
function draw(counter) {
  const next = (counter + 0x9e3779b9) >>> 0;
  let bits = Math.imul(next ^ (next >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return [next, ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32];
}

function spawn(game) {
  const empty = game.board.flatMap((row, y) => row.flatMap((tile, x) => (tile ? [] : [[x, y]])));
  const [between, where] = draw(game.random);
  const [random, which] = draw(between);
  const [x, y] = empty[Math.floor(where * empty.length)];
  const board = game.board.map((row) => [...row]);
  board[y][x] = which < 0.9 ? 2 : 4;
  const over = empty.length === 1 && !Object.keys(TURNS).some((way) => slide(board, way).moved);
  return { ...game, board, random, over };
}

function newGame(seed, board) {
  const game = { board: board ?? Array(4).fill([0, 0, 0, 0]), random: seed, score: 0, over: false };
  return board ? game : spawn(spawn(game));
}

function move(game, direction) {
  const { slid, gained, moved } = slide(game.board, direction);
  const next = { ...game, board: slid, score: game.score + gained };
  return !moved ? game : game.closed ? next : spawn(next);
}
