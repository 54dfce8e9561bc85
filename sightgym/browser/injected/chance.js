// Seeded chance: the sfc32 generator. Workers run this file too.
function wordsOf(seed) {
  return [0, 8, 16, 24].map((at) => parseInt(seed.slice(at, at + 8), 16) | 0);
}

function nextWord() {
  const [a, b, c, count] = world.chance;
  const word = (a + b + count) | 0;
  const turned = (c << 21) | (c >>> 11);
  world.chance = [b ^ (b >>> 9), (c + (c << 3)) | 0, (turned + word) | 0, (count + 1) | 0];
  return word >>> 0;
}

Math.random = () => nextWord() / 2 ** 32;

Crypto.prototype.getRandomValues = (array) => {
  const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  for (let at = 0; at < bytes.length; at++) bytes[at] = nextWord();
  return array;
};

Crypto.prototype.randomUUID = () =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (nextWord() % 16).toString(16));
