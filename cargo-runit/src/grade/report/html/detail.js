// Everything about one submission, in a dialog.

const caughtCount = (tests) => tests.caughtBy.filter((test) => test != null).length;
const person = ({ name, id, email }) => [name, id, email].filter(Boolean).join(", ");
const quoted = (text) => el("pre", {}, text);
const section = (title, content) => (content.length ? el("section", {}, el("h3", {}, title), content) : null);

function failures(title, all) {
  const failure = ({ name, why, on, remarks }) =>
    el("details", all.length <= 5 ? { open: "" } : {},
      el("summary", {}, el("b", {}, name), why ? ` ${why}` : null, on ? el("span", { class: "muted" }, ` (on ${on})`) : null),
      remarks.map(quoted));
  return section(`${title} (${all.length})`, all.map(failure));
}

function catches(tests, bugs) {
  const rows = bugs.map((bug, at) => {
    const test = tests.caughtBy[at];
    return el("tr", {},
      el("th", { scope: "row" }, bug.name),
      test != null
        ? el("td", { class: "good" }, `Caught by ${test}`)
        : el("td", {}, el("span", { class: "bad" }, "Missed"), el("span", { class: "muted" }, bug.hint ? ` · ${bug.hint}` : "")));
  });
  const head = el("tr", {}, ["Bug", "Outcome"].map((name) => el("th", { scope: "col" }, name)));
  return section(`Bugs caught (${caughtCount(tests)} of ${bugs.length})`,
    [el("table", {}, el("thead", {}, head), el("tbody", {}, rows))]);
}

function showDetail(it, bugs) {
  byId("detail-title").textContent = it.id;
  byId("detail-body").replaceChildren(el("div", {},
    it.students.map((student) => el("p", { class: "muted" }, person(student))),
    el("dl", { class: "figures" },
      figure("Score", it.error == null ? points(it) : "Not graded"),
      it.tests && figure("Tests", points(it.tests)),
      it.code && figure("Implementation", points(it.code)),
      it.code && figure("Staff tests passed", `${it.code.passed} / ${it.code.total}`)),
    it.error == null ? null : section("The grader failed", [quoted(it.error)]),
    section("Problems", it.problems.map(quoted)),
    section("Pledge", it.missingPledge.map((file) => el("p", {}, `${file} lacks the honour pledge.`))),
    it.tests && failures("Invalid tests", it.tests.invalid),
    it.code && failures("Staff tests failed", it.code.failed),
    it.tests && catches(it.tests, bugs)));
  byId("detail").showModal();
  byId("detail").scrollTop = 0;
}
