// The table of submissions against bugs: sorting, filtering and pages.

// Laying out every cell of a large class would take seconds.
const PAGE = 50;
const collator = new Intl.Collator(undefined, { numeric: true });
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const NOTES = [
  ["File problem", (it) => it.problems.length],
  ["No pledge", (it) => it.missingPledge.length],
];

function columnsOf({ bugs, submissions }) {
  const has = (part) => submissions.some((it) => it[part]);
  return [
    { title: "Submission", key: (it) => it.id },
    { title: "Score", key: (it) => it.score, text: (it) => rounded(it.score) },
    has("tests") && { title: "Bugs caught", key: (it) => it.tests && caughtCount(it.tests), text: (it) => `${caughtCount(it.tests)}/${bugs.length}` },
    has("tests") && { title: "Invalid tests", key: (it) => it.tests?.invalid.length, text: (it) => it.tests.invalid.length },
    has("code") && { title: "Staff tests", key: (it) => it.code?.passed, text: (it) => `${it.code.passed}/${it.code.total}` },
  ].filter(Boolean);
}

class Roster {
  page = 0;
  direction = 1;
  // Who each option of the filter keeps, by its value.
  filters = new Map();
  groups = new Map();

  constructor(report) {
    this.submissions = report.submissions;
    this.bugs = report.submissions.some((it) => it.tests) ? report.bugs : [];
    this.columns = columnsOf(report);
    this.sorted = this.columns[0];
    this.words = new Map(this.submissions.map((it) => [it, folded([it.id, ...it.students.map(person)].join(" "))]));
    for (const [name, holds] of [...NOTES, ["Invalid tests", (it) => it.tests?.invalid.length]]) {
      this.addFilter("Needs attention", name, new Set(this.submissions.filter(holds)));
    }
    this.drawHead();
    byId("legend").hidden = !this.bugs.length;
    byId("search").addEventListener("input", () => this.draw(0));
    byId("filter").addEventListener("change", () => this.draw(0));
    byId("clear").addEventListener("click", () => this.select(byId("filter").options[0]));
    byId("previous").addEventListener("click", () => this.draw(this.page - 1));
    byId("next").addEventListener("click", () => this.draw(this.page + 1));
  }

  // Returns the function that applies it.
  addFilter(group, name, who) {
    if (!this.groups.has(group)) this.groups.set(group, byId("filter").appendChild(el("optgroup", { label: group })));
    const option = el("option", { value: this.filters.size }, `${name} (${who.size})`);
    this.filters.set(option.value, who);
    this.groups.get(group).append(option);
    return () => {
      this.select(option);
      byId("filter").focus();
    };
  }

  select(option) {
    option.selected = true;
    byId("search").value = "";
    this.draw(0);
  }

  drawHead() {
    for (const [at, column] of this.columns.entries()) {
      const click = () => {
        this.direction = this.sorted === column ? -this.direction : 1;
        this.sorted = column;
        this.draw(0);
      };
      column.head = el("th", { scope: "col", class: at ? "number" : "" }, el("button", { class: "plain", click }, column.title));
    }
    const bugs = this.bugs.map(({ name, hint }) =>
      el("th", { scope: "col", class: "bug", title: hint ? `${name}\n${hint}` : name }, el("span", {}, name)));
    byId("roster").tHead.append(el("tr", {}, this.columns.map((column) => column.head), bugs));
  }

  matching() {
    const who = this.filters.get(byId("filter").value);
    const words = folded(byId("search").value).split(/\s+/);
    const compare = (left, right) => {
      const [a, b] = [left, right].map(this.sorted.key);
      // What was not graded is neither best nor worst.
      if (a == null || b == null) return (a == null) - (b == null);
      return this.direction * (typeof a === "string" ? collator.compare(a, b) : a - b);
    };
    return this.submissions
      .filter((it) => (!who || who.has(it)) && words.every((word) => this.words.get(it).includes(word)))
      .sort(compare);
  }

  row(it) {
    const names = it.students.map((student) => student.name).join(", ");
    const head = el("th", { scope: "row" },
      el("button", { class: "plain link", "aria-haspopup": "dialog", click: () => showDetail(it, this.bugs) }, it.id || "(unnamed)"),
      NOTES.filter(([, holds]) => holds(it)).map(([name]) => el("span", { class: "badge" }, name)),
      names && names !== it.id ? el("div", { class: "muted" }, names) : null);
    if (it.error != null) {
      return el("tr", {}, head, el("td", { class: "bad", colspan: this.columns.length - 1 + this.bugs.length }, "Not graded: the grader failed"));
    }
    const numbers = this.columns.slice(1).map((column) => el("td", { class: "number" }, column.key(it) == null ? "–" : column.text(it)));
    const cells = this.bugs.map(({ name }, at) => {
      if (!it.tests) return el("td", {});
      const test = it.tests.caughtBy[at];
      const [state, mark, by] = test == null ? ["missed", "·", ""] : ["caught", "●", ` by ${test}`];
      return el("td", { class: state, "aria-label": state, title: `${name}: ${state}${by}` }, mark);
    });
    return el("tr", {}, head, numbers, cells);
  }

  draw(page) {
    const all = this.matching();
    const last = Math.max(0, Math.ceil(all.length / PAGE) - 1);
    this.page = Math.max(0, Math.min(last, page));
    const from = this.page * PAGE;
    const shown = all.slice(from, from + PAGE);
    byId("roster").tBodies[0].replaceChildren(...shown.map((it) => this.row(it)));
    byId("scroller").scrollTop = 0;
    for (const { head } of this.columns) head.removeAttribute("aria-sort");
    this.sorted.head.ariaSort = this.direction > 0 ? "ascending" : "descending";
    byId("count").textContent = all.length ? `${from + 1}–${from + shown.length} of ${all.length}` : "No submission matches";
    byId("pager").hidden = !last;
    // A button that is really disabled would lose the keyboard's place.
    byId("previous").ariaDisabled = this.page === 0;
    byId("next").ariaDisabled = this.page === last;
  }
}
