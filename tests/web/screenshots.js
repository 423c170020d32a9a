// Makes screenshots of picture puzzles, with the truth about them. It runs in a page, so it is one function.
export async function makeScreenshots({ seed, side, isPhoto, isFramed = true }) {
  let state = seed * 2654435761 + 1;
  const random = (low = 0, high = 1) => {
    state = (Math.imul(state ^ (state >>> 15), 2246822507) + 0x9e3779b9) | 0;
    return low + (high - low) * ((Math.imul(state ^ (state >>> 13), 3266489909) >>> 8) / 2 ** 24);
  };
  const colour = (alpha = 1) => `hsl(${random(0, 360)} ${random(20, 90)}% ${random(20, 80)}% / ${alpha})`;
  const newPen = (width, height) => {
    const pen = new OffscreenCanvas(Math.round(width), Math.round(height)).getContext("2d", {
      willReadFrequently: true,
    });
    pen.imageSmoothingQuality = "high";
    return pen;
  };
  const SIDE = 480;
  const piece = SIDE / side;
  const picture = newPen(SIDE, SIDE);

  function paintShapes(count, largest, alpha, top = 0) {
    for (let shape = 0; shape < count; ++shape) {
      const [x, y, radius] = [random(0, SIDE), random(top, SIDE), random(largest / 5, largest)];
      picture.fillStyle = colour(alpha);
      picture.beginPath();
      if (random() < 0.5) picture.ellipse(x, y, radius, radius * random(0.4, 1), random(0, 3), 0, 7);
      else
        for (let corner = 0; corner < 4; ++corner)
          picture.lineTo(x + random(-1, 1) * radius, y + random(-1, 1) * radius);
      picture.fill();
    }
  }

  // A gradual sky with soft clouds, above ground with detail on every scale.
  function paintPhoto() {
    const sky = picture.createLinearGradient(random(0, SIDE), 0, random(0, SIDE), SIDE);
    for (const stop of [0, 1]) sky.addColorStop(stop, colour());
    picture.fillStyle = sky;
    picture.fillRect(0, 0, SIDE, SIDE);
    paintShapes(40, 70, 0.7, SIDE * 0.4);
    for (const cells of [5, 12, 40]) {
      const noise = newPen(cells, cells);
      for (let cell = 0; cell < cells * cells; ++cell) {
        noise.fillStyle = colour(cells === 40 && cell < 600 ? 0.02 : 0.15);
        noise.fillRect(cell % cells, Math.floor(cell / cells), 1, 1);
      }
      picture.drawImage(noise.canvas, 0, 0, SIDE, SIDE);
    }
  }

  // Few colours, and much plain background, so that some pieces are the same and others differ by a sliver.
  function paintFlat() {
    picture.fillStyle = colour();
    picture.fillRect(0, 0, SIDE, SIDE);
    picture.fillStyle = colour();
    picture.fillRect(0, SIDE * random(0.55, 0.8), SIDE, SIDE);
    paintShapes(12, 110, 1);
  }

  const corner = (cell, size) => [(cell % side) * size, Math.floor(cell / side) * size];
  const [gapColour, shrinks] = [random() < 0.5 ? "#202020" : "#f4f0e8", random() < 0.5];

  // The user's frame is off by up to a twenty-fifth of a cell on each side.
  async function shoot(homes, gap, size, error) {
    const cell = size / side;
    const [left, top] = isFramed ? [random(10, 40), random(30, 160)] : [0, 0];
    const pen = newPen(size + 2 * left, size + 2 * top);
    pen.fillStyle = gapColour;
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    homes.forEach((home, place) => {
      if (home < 0) return;
      const [[fromX, fromY], [x, y]] = [corner(home, piece), corner(place, cell)];
      const [cut, inset] = [shrinks ? 0 : (gap * piece) / 2, (gap * cell) / 2];
      const source = [fromX + cut, fromY + cut, piece - 2 * cut, piece - 2 * cut];
      pen.drawImage(picture.canvas, ...source, left + x + inset, top + y + inset, cell - 2 * inset, cell - 2 * inset);
    });
    if (gap === 0 && homes.every((home, place) => home === place)) pen.drawImage(picture.canvas, left, top, size, size);
    const blob = await pen.canvas.convertToBlob({ type: "image/jpeg", quality: random(0.6, 0.92) });
    const frame = [left, top, left + size, top + size].map((place) => place + random(-error, error) * cell);
    return { bytes: Array.from(new Uint8Array(await blob.arrayBuffer())), frame };
  }

  (isPhoto ? paintPhoto : paintFlat)();
  const cells = side * side;
  const inOrder = Array.from({ length: cells }, (_, cell) => (cell < cells - 1 ? cell : -1));
  const homes = [...inOrder];
  for (let [move, blank] = [0, cells - 1]; move < 60 * cells; ++move) {
    const step = [-1, 1, -side, side][Math.floor(random(0, 4))];
    if (homes[blank + step] === undefined || Math.abs(((blank + step) % side) - (blank % side)) > 1) continue;
    [homes[blank], homes[blank + step]] = [homes[blank + step], -1];
    blank += step;
  }
  const [gap, size, error] = [random(0, 0.08), random(300, 900), isFramed ? 0.04 : 0];
  const puzzle = await shoot(homes, gap, size, error);
  const isSolvedGame = random() < 0.3;
  const finished = await (isSolvedGame
    ? shoot(inOrder, gap, size, error)
    : shoot([...inOrder.keys()], 0, random(240, 700), error));

  // Of the clean pieces, without the rims that gaps hide: the root of the mean square difference.
  const pixels = inOrder.map((_, home) => {
    const [x, y] = corner(home, piece).map((place) => Math.round(place + 0.06 * piece));
    return picture.getImageData(x, y, Math.round(0.88 * piece), Math.round(0.88 * piece)).data;
  });
  const difference = (one, other) => {
    let sum = 0;
    for (let byte = 0; byte < one.length; byte += 5) sum += (one[byte] - other[byte]) ** 2;
    return Math.sqrt(sum / (one.length * 0.15));
  };
  return { puzzle, finished, homes, differences: pixels.map((one) => pixels.map((other) => difference(one, other))) };
}
