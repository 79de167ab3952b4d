"use strict";
// Draws the report from page.cpp's data. It sets text and never markup, and has no words of its own.
const data = JSON.parse(document.getElementById("data").textContent), words = data.words;

function add(parent, tag, text, attributes = {}) {
  const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = parent.appendChild(document.createElementNS(space, tag));
  element.textContent = text ?? "";
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function addButton(parent, label, name, act) {
  const button = add(parent, "button", label, { type: "button", class: name });
  button.onclick = () => act(button);
  return button;
}

function addFact(list, label, text, code) {
  add(list, "dt", label);
  return add(list, "dd", text, code ? { class: "code" } : {});
}

// The board.

// In the order of Mark. Each has a shape of its own, and a colour that stands out from the board by over 4 to 1.
const marks = [null,
  { name: "captain", stroke: "#6a1b9a", d: "M-12-21H12L24 0 12 21H-12L-24 0Z" },
  { name: "attacker", stroke: "#9a3b00", d: "M0-27 27 0 0 27-27 0Z" },
  { name: "target", stroke: "#14602a", d: "M-21 0a21 21 0 1 0 42 0a21 21 0 1 0-42 0", "stroke-dasharray": "7 4" },
  { name: "blocker", stroke: "#a50e0e", d: "M-22-22 22 22M22-22-22 22", "stroke-width": 7 },
  { name: "needed", stroke: "#4d3f22", d: "M-22-12V-22H-12M12-22H22V-12M22 12V22H12M-12 22H-22V12", "stroke-width": 5 },
  { name: "leg", stroke: "#14602a", d: "M-25 0H25M0-25V25", "stroke-width": 7 },
  { name: "tested", stroke: "#a50e0e", d: "M0-27 26 20H-26Z" },
  { name: "mover", stroke: "#0b47a1", d: "M-21-21H21V21H-21Z" },
  { name: "differs", stroke: "#a50e0e", d: "M-9-22H9L22-9V9L9 22H-9L-22 9V-9Z", "stroke-width": 5 }];

function addMark(svg, { name, ...shape }, x, y) {
  add(svg, "path", "", { fill: "none", "stroke-width": 3.5, ...shape, class: name, transform: `translate(${x} ${y})` });
}

function drawBoard(svg, step) {
  const left = y => 54 + 46 * y, top = x => 30 + 46 * (9 - x);
  const line = (x1, y1, x2, y2, stroke = "#a58c57", width = 1) =>
    add(svg, "line", "", { x1: left(y1), y1: top(x1), x2: left(y2), y2: top(x2), stroke, "stroke-width": width });
  svg.replaceChildren();
  svg.setAttribute("aria-label", `${step.caption}: ${step.fen}`);
  for (let x = 0; x < 10; x++) { line(x, 0, x, 8); add(svg, "text", x, { x: 14, y: top(x), class: "axis" }); }
  for (let y = 0; y < 9; y++) { line(0, y, 9, y); add(svg, "text", y, { x: left(y), y: 482, class: "axis" }); }
  if (step.command) line(...step.command.split(" ").map(Number), "#0b47a1aa", 4);
  const rows = step.fen.split(" ")[0].replace(/\d/g, run => ".".repeat(run)).split("/").reverse();
  [...rows.join("")].forEach((letter, i) => {
    const cx = left(i % 9), cy = top(Math.floor(i / 9)), mark = marks[step.marks[i]];
    if (mark) addMark(svg, mark, cx, cy);
    if (letter === ".") return;
    const red = letter < "a", ink = red ? "#b3261e" : "#173f8f", piece = add(svg, "g", "", { class: "piece" });
    add(piece, "title", words.pieces[letter].name);
    add(piece, "circle", "", { cx, cy, r: 16, fill: red ? "#fffaf0" : ink, stroke: ink, "stroke-width": 2 });
    add(piece, "text", words.pieces[letter].face, { x: cx, y: cy, fill: red ? ink : "#fff" });
  });
}

function addLegend(legend, steps) {
  for (let i = marks.length - 1; i > 0; i--) {
    if (!steps.some(step => Object.values(step.marks).includes(i))) continue;
    const entry = add(legend, "span");
    addMark(add(entry, "svg", "", { viewBox: "-30 -30 60 60", "aria-hidden": true }), marks[i], 0, 0);
    entry.append(words.marks[i]);
  }
  const lettered = Object.entries(words.pieces).filter(([letter, piece]) => letter === piece.face);
  add(legend, "p", lettered.map(([letter, piece]) => `${letter}\u00a0${piece.kind}`).join(", "), { class: "faint" });
  add(legend, "p", `${words.axes} ${words.keys}`, { class: "faint" });
}

// Taking a case home.

async function copy(text, button) {
  let done = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {  // A page that is served without HTTPS has only the old way.
    const area = add(button.parentNode, "textarea", text);
    area.select();
    done = document.execCommand("copy");
    area.remove();
    button.focus();
  }
  button.textContent = done ? words.copied : words.not_copied;
  setTimeout(() => { button.textContent = words.copy; }, 1500);
}

function download(name, text) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([text])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function addFile(parent, label, content, name) {
  const row = add(parent, "div", "", { role: "group", "aria-label": label });
  add(row, "span", label);
  addButton(row, words.copy, "copy", button => copy(content(), button));
  if (name) addButton(row, words.download, "download", () => download(name, content()));
}

// Stepping through a game.

const games = [];
let lastUsed = null;

function addValue(list, label, [before, marked, after]) {
  const value = addFact(list, label, before, true);
  add(value, "mark", before + marked + after ? marked : words.empty);
  value.append(after);
}

function stepsOf(bug) {
  const all = data.shared[bug.steps].map(([fen, turn, marks, why, command, answer], i) => {
    const number = bug.before + i + (command ? 1 : 0);
    const moment = number ? words[command ? "before" : "after"].replace("#", number.toLocaleString("en")) : words.start;
    const caption = (bug.which ? bug.which + ": " : "") + moment + words.comma + turn;
    return { fen, marks, why, command, answer, number, moment, caption, valid: answer?.includes(";") };
  });
  Object.assign(all[bug.focus], bug.at_focus);
  return all;
}

function rowText(step) {
  if (step.request) return `      ${step.request}  ${step.gave}`;
  if (step.command) return `${String(step.number).padStart(4)}  ${step.command}  ${step.gave ?? step.answer}`;
  return step.moment;
}

function addGame(section, bug) {
  const all = stepsOf(bug);
  const element = add(section, "div", "", { class: "game" }), part = (tag, name) => add(element, tag, "", { class: name });
  const picture = part("div", "picture"), caption = add(picture, "p", "", { class: "caption" });
  const svg = add(picture, "svg", "", { viewBox: "0 0 452 496", role: "img", class: "board" });
  const steps = part("div", "steps"), jumps = part("div", "jumps"), facts = part("dl", "explanation"), listing = part("div", "listing");
  const last = all.length - 1;
  let current = bug.focus;
  facts.setAttribute("aria-live", "polite");

  const nextValid = () => all.findIndex((step, i) => i > current && step.valid);
  const previousValid = () => all.findLastIndex((step, i) => i < current && step.valid);
  const moves = [[steps, "first", () => 0], [steps, "back", () => current - 1], [steps, "next", () => current + 1],
    [steps, "last", () => last], [jumps, "previous_valid", previousValid], [jumps, "next_valid", nextValid],
    ...(bug.went_wrong ? [[jumps, "failure", () => bug.focus]] : [])]
    .map(([parent, name, target]) => [addButton(parent, words[name], name, () => show(target())), target]);

  if (last > 0) {
    const form = add(jumps, "form"), range = { min: all[0].number, max: all[last - 1].number };
    const number = add(add(form, "label", words.go_to + " "), "input", "", { type: "number", required: "", ...range });
    add(form, "button", words.go);
    form.onsubmit = event => {
      event.preventDefault();
      show(number.valueAsNumber - range.min);
      number.select();
      number.classList.remove("typing");
    };
    number.oninput = () => number.classList.add("typing");
    number.onfocus = () => number.select();
  }
  if (bug.cut) add(listing, "p", bug.cut, { class: "cut" });
  const list = add(listing, "ol", "", { class: "commands" });
  const rows = all.map((step, i) => {
    const row = addButton(add(list, "li"), rowText(step), i === bug.focus && bug.went_wrong ? "wrong" : "", () => select(i));
    row.tabIndex = -1;
    return row;
  });
  addLegend(part("div", "legend"), all);
  const files = part("div", "files");
  for (const file of bug.files) addFile(files, file.label, () => data.shared[file.content], file.name);
  addFile(files, words.board_fen, () => all[current].fen);

  function show(wanted) {
    if (!(wanted >= 0 && wanted <= last)) return;
    select(wanted);
    list.scrollTop = rows[current].offsetTop - list.clientHeight / 2;
  }

  // The list stays where it is, as it may be under the pointer. A button at the end of its road stays enabled, so that it
  // keeps the focus.
  function select(wanted) {
    rows[current].removeAttribute("aria-current");
    current = wanted;
    const step = all[current];
    rows[current].setAttribute("aria-current", true);
    for (const [button, target] of moves) button.setAttribute("aria-disabled", target() === current || !all[target()]);
    caption.textContent = step.caption;
    drawBoard(svg, step);
    facts.replaceChildren();
    if (current === bug.focus && bug.went_wrong) addFact(facts, words.went_wrong, bug.went_wrong).className = "wrong";
    if (current === bug.focus && bug.values) {
      addValue(facts, words.right, bug.values[0]);
      addValue(facts, words.printed, bug.values[1]);
    } else if (step.answer) {
      addFact(facts, words.right, step.answer, true);
    }
    if (step.why) addFact(facts, words.why, step.why);
  }

  const game = { svg, step: by => show(current + by) };
  games.push(game);
  for (const kind of ["pointerdown", "focusin"]) element.addEventListener(kind, () => { lastUsed = game; });
  show(current);
}

// The arrows go to the board that was used last if it is in view, or else to the one that is most in view.
// A board is in view if half of it is.
document.addEventListener("keydown", event => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.target.matches(".typing")) return;
  const inView = game => {
    const box = game.svg.getBoundingClientRect();
    return box.height ? (Math.min(box.bottom, innerHeight) - Math.max(box.top, 0)) / box.height - 0.5 : -Infinity;
  };
  const game = lastUsed && inView(lastUsed) > 0 ? lastUsed : [...games].sort((a, b) => inView(b) - inView(a))[0];
  if (!game || inView(game) <= 0) return;
  event.preventDefault();
  game.step(by);
});

// The report.

function addBug(parent, bug, id, isAlso) {
  const section = add(parent, "section", "", { id });
  add(section, isAlso ? "h3" : "h2", (isAlso ? words.also : "") + bug.title);
  add(section, "p", bug.owner, { class: "faint" });
  if (!isAlso && bug.mistake) add(section, "p", bug.mistake, { class: "mistake" });
  if (!isAlso && bug.evidence) add(section, "p", bug.evidence);
  if (bug.script) add(section, "pre", bug.script, { class: "script" });
  if (bug.at_focus) addGame(section, bug);
  const facts = add(section, "dl");
  for (const fact of bug.facts) addFact(facts, fact.label, fact.text, fact.code);
  bug.also.forEach((other, i) => addBug(section, other, `${id}-${i + 1}`, true));
  return section;
}

function addTable(bugId) {
  const table = add(document.body, "table"), head = add(add(table, "thead"), "tr"), body = add(table, "tbody");
  for (const column of words.columns) add(head, "th", column);
  data.results.forEach((result, r) => {
    const row = add(body, "tr"), name = add(row, "td");
    add(name, result.bugs.length ? "a" : "span", result.name, result.bugs.length ? { href: "#" + bugId(r, 0) } : {});
    add(row, "td", result.verdict.toUpperCase(), { class: "verdict " + result.style });
    const more = result.bugs.flatMap(bug => bug.also).length, count = result.bugs.length + (more ? `\u00a0+\u00a0${more}` : "");
    add(row, "td", result.was_run ? count : "", result.was_run ? { "data-label": words.columns[2] } : {});
    const details = add(row, "td"), fold = result.folded && add(details, "details");
    add(fold || details, fold ? "summary" : "div", result.summary);
    if (fold) add(fold, "pre", result.folded);
    if (result.tests) add(details, "pre", result.tests);
    const list = add(details, "ol");
    result.bugs.forEach((bug, b) => {
      const item = add(list, "li");
      add(item, "a", bug.gist, { href: "#" + bugId(r, b) });
      bug.also.forEach((other, i) => add(add(item, "div", words.also, { class: "also" }), "a", other.title, { href: `#${bugId(r, b)}-${i + 1}` }));
    });
    for (const note of result.notes) add(details, "p", words.note + note, { class: "note faint" });
  });
  add(document.body, "p", data.totals, { class: "totals" });
  if (data.legend) add(document.body, "p", data.legend, { class: "faint" });
  if (data.tested) add(document.body, "pre", data.tested, { class: "faint" });
}

const bugId = (result, bug) => `bug-${result + 1}-${bug + 1}`, hasTable = data.command !== "explain";
document.documentElement.lang = words.language;
document.querySelector("h1").textContent = document.title = "duckchess " + data.command;
if (hasTable) addTable(bugId);
for (const note of data.notes) add(document.body, "p", words.note + note, { class: "note" });
data.results.forEach((result, r) => result.bugs.forEach((bug, b) => {
  const section = addBug(document.body, bug, bugId(r, b));
  if (hasTable) add(section, "a", words.to_table, { href: "#top" });
}));
