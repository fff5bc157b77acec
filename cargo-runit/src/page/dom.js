// Building elements and numbers. A string only ever becomes a text node.

const byId = (id) => document.getElementById(id);

function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    // The page's policy forbids style attributes.
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child != null));
  return node;
}

const rounded = (number) => String(Math.round(number * 100) / 100);
const points = (part) => `${rounded(part.score)} / ${rounded(part.max)}`;
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const figure = (name, value) => el("div", {}, el("dt", {}, name), el("dd", {}, value));

// Lets a long snake_case name wrap between its words.
const breakable = (name) => name.split(/(?<=_)/).flatMap((word) => [word, el("wbr", {})]);
