// The class as a whole. Each bar and each ranked line is also a filter for the roster.

const RANKED = 100;

function figures(graded) {
  if (!graded.length) return [];
  const scores = graded.map((it) => it.score).sort((a, b) => a - b);
  const middle = (scores.length - 1) / 2;
  return Object.entries({
    Mean: scores.reduce((a, b) => a + b) / scores.length,
    Median: (scores[Math.floor(middle)] + scores[Math.ceil(middle)]) / 2,
    Lowest: scores[0],
    Highest: scores.at(-1),
    "Out of": graded[0].max,
  }).map(([name, value]) => figure(name, rounded(value)));
}

const card = (id, title, note, content) =>
  el("section", { id, class: "card" }, el("h2", {}, title), el("p", { class: "muted" }, note), content);

function distribution(graded, addFilter) {
  const bins = Array.from({ length: 10 }, () => new Set());
  for (const it of graded) {
    // A sum of fractions can fall just short of the boundary that it is shown as.
    const tenth = it.max > 0 ? Math.floor((10 * it.score) / it.max + 1e-9) : 0;
    bins[Math.max(0, Math.min(9, tenth))].add(it);
  }
  const tallest = Math.max(1, ...bins.map((bin) => bin.size));
  const bars = bins.map((bin, at) => {
    const range = `${at * 10}% to ${at === 9 ? "" : "under "}${at * 10 + 10}%`;
    const click = addFilter("Score", range, bin);
    const label = `${range}: ${plural(bin.size, "submission")}`;
    return el("button", { class: "plain", click, title: label, "aria-label": label },
      el("span", {}, bin.size || ""),
      el("span", { class: "bar", "--height": bin.size / tallest }),
      el("span", { class: "muted" }, at * 10));
  });
  return card("distribution", "Score distribution", "By percentage of full marks", el("div", { class: "histogram" }, bars));
}

// `entries` gives a submission's { name, why }; a name is shown with its commonest reason.
function ranking({ id, title, verb, among, entries, limit = RANKED }, addFilter) {
  const groups = new Map();
  for (const it of among) {
    for (const { name, why } of entries(it)) {
      if (!groups.has(name)) groups.set(name, { name, who: new Set(), reasons: new Map() });
      const { who, reasons } = groups.get(name);
      who.add(it);
      reasons.set(why, (reasons.get(why) ?? 0) + 1);
    }
  }
  const ranked = [...groups.values()].sort((a, b) => b.who.size - a.who.size).slice(0, limit);
  const lines = ranked.map(({ name, who, reasons }) => {
    const [[why]] = [...reasons].sort((a, b) => b[1] - a[1]);
    const others = reasons.size > 1 ? ` (and ${plural(reasons.size - 1, "other reason")})` : "";
    return el("li", {},
      el("button", { class: "plain link", tabindex: -1, click: addFilter(verb, name, who) }, breakable(name)),
      el("b", {}, who.size),
      why ? el("p", { class: "muted" }, why + others) : null,
      el("span", { class: "bar", "--share": `${(100 * who.size) / among.length}%` }));
  });
  if (!lines.length) return card(id, title, "None");
  const cut = groups.size > limit ? `; top ${limit} of ${groups.size}` : "";
  const list = el("ol", { class: "ranking", "aria-label": `${title}; arrow keys move` }, lines);
  return card(id, title, `Among ${plural(among.length, "submission")}${cut}`, oneTabStop(list));
}

// Tab passes a long list in one step, and the arrow keys move within it.
function oneTabStop(list) {
  const buttons = [...list.querySelectorAll("button")];
  buttons[0].tabIndex = 0;
  list.addEventListener("keydown", (event) => {
    const at = buttons.indexOf(event.target);
    const to = buttons[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 }[event.key]];
    if (!to) return;
    event.preventDefault();
    for (const button of buttons) button.tabIndex = button === to ? 0 : -1;
    to.focus();
  });
  return list;
}

function showOverview({ bugs, submissions }, addFilter) {
  const graded = submissions.filter((it) => it.error == null);
  const suites = graded.filter((it) => it.tests);
  const hints = bugs.map((bug) => ({ name: bug.name, why: bug.hint }));
  const rankings = [
    { id: "missed", title: "Bugs most missed", verb: "Missed the bug", among: suites, limit: Infinity,
      entries: (it) => hints.filter((_, at) => it.tests.caughtBy[at] == null) },
    { id: "invalid", title: "Most common invalid tests", verb: "Has the invalid test", among: suites,
      entries: (it) => it.tests.invalid },
    { id: "failed", title: "Staff tests most failed", verb: "Failed the staff test",
      among: graded.filter((it) => it.code), entries: (it) => it.code.failed },
  ];
  byId("figures").append(...figures(graded));
  if (graded.length) byId("overview").append(distribution(graded, addFilter));
  byId("overview").append(...rankings.filter((it) => it.among.length).map((it) => ranking(it, addFilter)));

  const ungraded = submissions.length - graded.length;
  byId("warning").hidden = !ungraded;
  byId("warning").append(
    `The grader failed on ${plural(ungraded, "submission")}: not graded, and left out of the statistics. `,
    el("button", { click: addFilter("Needs attention", "Not graded", new Set(submissions.filter((it) => it.error != null))) }, "Show which"));
}
