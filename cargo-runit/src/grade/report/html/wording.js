// Numbers and names as the page shows them.

const rounded = (number) => String(Math.round(number * 100) / 100);
const points = (part) => `${rounded(part.score)} / ${rounded(part.max)}`;
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// Lets a long snake_case name wrap between its words.
const breakable = (name) => name.split(/(?<=_)/).flatMap((word) => [word, el("wbr", {})]);
