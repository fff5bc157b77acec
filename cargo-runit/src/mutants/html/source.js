// The score, the table of files, and each file's lines with their mutants.

const { statuses, tests, score, files } = JSON.parse(byId("data").textContent);
const BLOCK = 50;

const tone = (status) => (status.missed ? "bad" : status.caught ? "good" : "muted");
const label = (status) => `${status.sign} ${status.word}`;
const count = (mutants, status) => mutants.filter((mutant) => statuses[mutant.rank] === status).length;

function mutantView({ rank, description, operator, diff: [removed, added], caughtBy, reason }) {
  const status = statuses[rank];
  const diff = [...removed.map((text) => `- ${text}`), ...added.map((text) => `+ ${text}`)];
  return el("div", { class: "mutant" },
    el("p", {}, el("b", { class: tone(status) }, label(status)), ` ${description} `, el("span", { class: "muted" }, `(${operator})`)),
    el("pre", {}, diff.join("\n")),
    caughtBy.length ? el("p", {}, "Caught by ", caughtBy.map((test) => tests[test]).join(", ")) : null,
    reason ? el("p", { class: "muted" }, reason) : null);
}

function lineView({ number, text, mutants }) {
  const cells = (sign) => [el("span", { class: "muted" }, number), el("span", {}, sign), el("code", {}, text)];
  if (!mutants.length) return el("div", { class: "line" }, cells(""));
  const worst = statuses[mutants.sort((left, right) => left.rank - right.rank)[0].rank];
  const tally = `${count(mutants, worst)} of ${mutants.length} ${worst.word}`;
  const view = el("details", { toggle: fill }, el("summary", { class: `line ${tone(worst)}` }, cells(worst.sign), el("span", {}, tally)));
  // Most lines are never opened.
  function fill() {
    if (view.children.length === 1) view.append(...mutants.map(mutantView));
  }
  if (worst.open) {
    view.open = true;
    fill();
  }
  return view;
}

function fileView(file, index) {
  const lines = file.lines.map((text, index) => ({ number: index + 1, text, mutants: [] }));
  for (const mutant of file.mutants) lines[mutant.line - 1].mutants.push(mutant);
  const blocks = [];
  for (let start = 0; start < lines.length; start += BLOCK) {
    const block = lines.slice(start, start + BLOCK);
    blocks.push(el("div", { class: "block", "--rows": block.length }, block.map(lineView)));
  }
  return el("section", { class: "card", id: `file-${index}` },
    el("div", { class: "toolbar" }, el("h2", {}, file.path), file.score, el("a", { href: "#" }, "Top")),
    blocks);
}

const all = files.flatMap((file) => file.mutants);
const seen = statuses.filter((status) => count(all, status));
byId("figures").append(figure("Score", score), ...seen.map((status) => figure(label(status), count(all, status))));
byId("files").append(
  el("thead", {}, el("tr", {}, ["File", "Score", ...seen.map(label)].map((name) => el("th", { scope: "col" }, name)))),
  el("tbody", {}, files.map((file, index) => el("tr", {},
    el("th", { scope: "row" }, el("a", { href: `#file-${index}` }, file.path)),
    el("td", {}, file.score),
    seen.map((status) => el("td", {}, count(file.mutants, status)))))));
byId("main").append(...files.map(fileView));
