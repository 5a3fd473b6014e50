// Steps through the games of a results page. The data names the pieces of the board that each move adds.

/**
 * @typedef {[time: number, nodes: number | null, score: number | null]} Stats
 * @typedef {[line: string, seat: 1 | 2, boxes: string[], stats: Stats | null]} Step
 * @typedef {object} Game
 * @property {number} number
 * @property {[number, number]} players
 * @property {string} result
 * @property {string} remark
 * @property {string} board
 * @property {string[]} start
 * @property {[number, number]} score
 * @property {[string, number][]} numbers
 * @property {number} opening
 * @property {Step[]} steps
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page lacks #${id}.`);
  return found;
}

/**
 * @param {string} id
 * @param {string | number} text
 */
function write(id, text) {
  element(id, HTMLElement).textContent = String(text);
}

/** @type {{names: string[], ranking: number[], total: number, games: Game[]}} */
const { names, ranking, total, games } = JSON.parse(element("data", HTMLElement).textContent ?? "");
const player = element("player", HTMLSelectElement);
const opponent = element("opponent", HTMLSelectElement);
const choice = element("game", HTMLSelectElement);
const slider = element("step", HTMLInputElement);
const viewer = element("viewer", HTMLElement);

/**
 * @param {Game} game
 * @param {number} seat
 * @returns {string}
 */
function nameIn(game, seat) {
  return names[seat === 1 ? game.players[0] : game.players[1]] ?? "";
}

/**
 * @param {Game} game
 * @param {number} count The lines drawn so far.
 * @returns {string}
 */
function describeMove(game, count) {
  const step = game.steps[count - 1];
  if (!step) return "The start.";
  const [line, seat, , stats] = step;
  const place = `Line ${count} of ${game.steps.length}`;
  if (count <= game.opening) return `${place}: ${line} is part of the opening.`;
  const figures = [];
  if (stats) {
    const [time, nodes, score] = stats;
    figures.push(`${time} ms`);
    if (nodes) figures.push(`${nodes.toLocaleString("en")} nodes`);
    if (score !== null) figures.push(`expects a margin of ${score > 0 ? "+" : ""}${score / 100}`);
  }
  return `${place}: ${nameIn(game, seat)} draws ${line}${stats ? ` (${figures.join(", ")})` : ""}.`;
}

/** @param {number} wanted How many lines to show. */
function showStep(wanted) {
  const game = games[Number(choice.value)];
  viewer.hidden = choice.value === "";
  if (viewer.hidden || !game) return;
  const steps = game.steps.slice(0, Math.max(wanted, 0));
  slider.max = String(game.steps.length);
  slider.value = String(steps.length);

  const shown = new Set(game.start);
  const score = { 1: game.score[0], 2: game.score[1] };
  for (const [index, [line, seat, boxes]] of steps.entries()) {
    shown.add(index === steps.length - 1 ? `${line}-${seat}` : line);
    for (const box of boxes) shown.add(`${box}-${seat}`);
    score[seat] += boxes.length;
  }
  const numbers = new Map(game.numbers.map(([box, number]) => [`${box}-number`, String(number)]));
  for (const shape of viewer.querySelectorAll("[data-piece]")) {
    const piece = shape.getAttribute("data-piece") ?? "";
    const number = numbers.get(piece);
    if (number) shape.textContent = number;
    shape.setAttribute("display", number || shown.has(piece) ? "inline" : "none");
  }

  for (const [seat, boxes] of Object.entries(score)) {
    write(`name-${seat}`, nameIn(game, Number(seat)));
    write(`score-${seat}`, boxes);
  }
  write("move", describeMove(game, steps.length));
  write("remark", steps.length === game.steps.length ? game.remark : "");
  // With dice, the lines alone do not say who drew them.
  write("position", numbers.size > 0 ? "" : [game.board, ...steps.map(([line]) => line)].join(" "));
}

function listGames() {
  const wanted = [player.value, opponent.value].filter(Boolean).map(Number);
  choice.replaceChildren();
  for (const [index, game] of games.entries()) {
    if (!wanted.every((one) => game.players.includes(one))) continue;
    const label = `${game.number}. ${nameIn(game, 1)} – ${nameIn(game, 2)}: ${game.result}`;
    choice.add(new Option(label, String(index)));
  }
  if (choice.length === 0) choice.add(new Option("No games", ""));
  showStep(Infinity);
}

opponent.add(new Option("Anyone", ""));
for (const filter of [player, opponent]) {
  for (const index of ranking) filter.add(new Option(names[index], String(index)));
  filter.addEventListener("change", listGames);
}
choice.addEventListener("change", () => showStep(Infinity));
slider.addEventListener("input", () => showStep(slider.valueAsNumber));

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const step = target.getAttribute("data-step");
  if (step) {
    showStep(slider.valueAsNumber + Number(step));
  } else {
    player.value = target.getAttribute("data-player") ?? "";
    opponent.value = target.getAttribute("data-opponent") ?? "";
    listGames();
    element("games", HTMLElement).scrollIntoView();
    slider.focus({ preventScroll: true });
  }
});

document.addEventListener("keydown", (event) => {
  const step = new Map([
    ["ArrowLeft", -1],
    ["ArrowRight", 1],
  ]).get(event.key);
  const hasOwnKeys = event.target instanceof HTMLSelectElement || event.target === slider;
  if (step && !hasOwnKeys && !event.altKey && !event.metaKey) showStep(slider.valueAsNumber + step);
});

if (games.length < total) write("shown", `This page holds the first ${games.length} of the ${total} games.`);
listGames();
