// Reads the embedded results and starts the page.

const report = JSON.parse(byId("data").textContent);
const roster = new Roster(report);

document.title = [report.assignment, "Staff report"].filter(Boolean).join(" · ");
if (report.assignment) byId("title").textContent = report.assignment;
byId("subtitle").textContent = [
  plural(report.submissions.length, "submission"),
  roster.bugs.length && plural(roster.bugs.length, "bug"),
  report.shard && `shard ${report.shard} only`,
  "for staff: it names the hidden bugs",
].filter(Boolean).join(" · ");
showOverview(report, roster.addFilter.bind(roster));
roster.draw(0);

byId("close").addEventListener("click", () => byId("detail").close());
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select") || byId("detail").open) return;
  event.preventDefault();
  byId("search").focus();
});
