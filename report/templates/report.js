"use strict";

const table = document.getElementById("calls");
const headers = [...table.tHead.rows[0].cells];
const search = document.getElementById("search");
const statusChoice = document.getElementById("status");
const outcomeChoice = document.getElementById("outcome");
const rows = [...table.tBodies[0].rows].map((element) => ({
  element,
  text: element.textContent.toLowerCase(),
  keys: [...element.cells].map((cell) => cell.dataset.key),
}));

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  const admits = (choice, value) => choice.value === "" || choice.value === value;
  let shown = 0;
  for (const { element, text } of rows) {
    element.hidden = !(
      admits(statusChoice, element.dataset.status) &&
      admits(outcomeChoice, element.dataset.outcome) &&
      words.every((word) => text.includes(word))
    );
    if (!element.hidden) shown += 1;
  }
  document.getElementById("shown").textContent = `${shown} of ${rows.length}`;
}

function sortBy(header) {
  // The first click puts the largest number, or the first name, on top.
  const numeric = header.classList.contains("number");
  const current = header.getAttribute("aria-sort");
  const descending = current ? current === "ascending" : numeric;
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");

  const compare = numeric ? (a, b) => a - b : new Intl.Collator("en", { numeric: true }).compare;
  const column = header.cellIndex;
  rows.sort((a, b) => (descending ? -1 : 1) * compare(a.keys[column], b.keys[column]));
  const body = table.tBodies[0];
  body.replaceChildren();
  for (const { element } of rows) body.append(element);
}

for (const header of headers) header.addEventListener("click", () => sortBy(header));
for (const control of [search, statusChoice, outcomeChoice]) {
  control.addEventListener("input", filter);
}
for (const bar of document.querySelectorAll(".bar")) {
  bar.addEventListener("click", () => {
    search.value = statusChoice.value = "";
    outcomeChoice.value = bar.dataset.outcome;
    filter();
    search.scrollIntoView({ block: "center" });
  });
}
filter();
