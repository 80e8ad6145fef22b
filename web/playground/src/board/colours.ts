// The board's colours. Those that follow the theme are custom properties in styles/theme.css.

const THEMED = [
  "floor",
  "wall",
  "line",
  "terrain",
  "water",
  "ripple",
  "ice",
  "glint",
  "belt",
  "fragile",
  "crack",
  "hole",
  "block",
  "link",
  "ink",
  "route",
  "danger",
  "exit",
] as const;
export type Colours = Record<(typeof THEMED)[number], string>;

/** A custom property reads back as it was written, so each is resolved as an element's colour. */
export function readColours(): Colours {
  const probe = document.body.appendChild(document.createElement("i"));
  const entries = THEMED.map((name) => {
    probe.style.color = `var(--board-${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(entries) as Colours;
}

/** Each is dark enough for white letters, and light enough for a dark floor. */
const ACCENTS = [
  "#d97706",
  "#db3f7c",
  "#0d9488",
  "#8b5cf6",
  "#5b9a12",
  "#e0542b",
  "#0891b2",
  "#b0509e",
];
const NAMED = new Map([
  ["red", "#e03e3e"],
  ["green", "#2f9e44"],
  ["blue", "#3478f6"],
  ["yellow", "#c79400"],
  ["gold", "#c79400"],
]);

/** Consecutive letters or digits get different colours, and a colour's name gets that colour. */
export function colourOfName(name: string): string {
  const sum = Array.from(name).reduce((total, letter) => total + letter.codePointAt(0)!, 7);
  return NAMED.get(name.toLowerCase()) ?? ACCENTS[sum % ACCENTS.length]!;
}

export function colourOfPortal(name: string): string {
  return colourOfName(`${name}C`);
}

/** The usual flags differ from the usual keys. */
export function colourOfFlag(name: string): string {
  return NAMED.get(name.toLowerCase()) ?? colourOfName(`${name}C`);
}

export function colourOfAgent(agent: number, colours: Colours): string {
  return agent === 0 ? colours.route : ACCENTS[agent % ACCENTS.length]!;
}
