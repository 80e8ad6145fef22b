// The gallery. The page opens on the first.
import type { LevelForm } from "leewave";

import type { View } from "./panels/player.ts";

export interface Example {
  id: string;
  title: string;
  blurb: string;
  level: LevelForm;
  /** What to show first, if not the route. */
  view?: View;
  /** For a puzzle that means to have dead ends. */
  allowSoftlocks?: boolean;
}

export const BLANK = Array.from({ length: 13 }, (_, row) =>
  row === 6 ? "..@...............$.." : ".".repeat(21),
).join("\n");

export const EXAMPLES: readonly Example[] = [
  {
    id: "keep",
    title: "The keep",
    blurb:
      "Three keys, a moat and a secret stair. Paint a wall across the route and watch it bend.",
    level: {
      grid: [
        "#####################",
        "#.....#.......#.....#",
        "#.@...#..~~~..#..c..#",
        "#........~~~..B.....#",
        "#.....#..~~~..#...1.#",
        "###.###..~~~..#######",
        "#.....#.~~~~~.#.....#",
        "#.###.###A#####.###.#",
        "#.#a..#.......#.#$#.#",
        "#.#####.##.##.#.#C#.#",
        "#.....#.#b..#.#.....#",
        "#.....#.......#....1#",
        "#####################",
      ],
      legend: { "~": { cost: 4 }, "1": { portal: "1" } },
    },
  },
  {
    id: "one-key-short",
    title: "One key short",
    blurb: "Each door uses up a key. A player who opens the wrong one can never finish.",
    view: "softlock",
    level: {
      grid: [
        "###################",
        "#.....#.....#.....#",
        "#.@.........A..a..#",
        "#.....#...a.#.....#",
        "#.....#.....#.....#",
        "###A###########A###",
        "#.....#...........#",
        "#.....#..#######..#",
        "#.....#..#.$......#",
        "#.....#..#.....#..#",
        "###################",
      ],
      consumable: ["a"],
    },
  },
  {
    id: "ledge",
    title: "The ledge",
    blurb:
      "Drop down without the key and there is no way back. Cure it with an arrow that leads up.",
    view: "softlock",
    level: {
      grid: [
        "###################",
        "#.......#...#.....#",
        "#.@.......#...##b.#",
        "#.......#...#.#...#",
        "####v##############",
        "#.........#.......#",
        "#..##..##.#..###..#",
        "#..##..##.B....$..#",
        "#.........#..###..#",
        "#.........#.......#",
        "###################",
      ],
      legend: { v: { one_way: "down" } },
    },
  },
  {
    id: "levers",
    title: "Two levers",
    blurb:
      "One lever swaps two gates, and the other opens one for good. Play the route to see them move.",
    level: {
      grid: [
        "###################",
        "#.....#.....#.....#",
        "#.@...!..a..#..*..#",
        "#.....#.....#.....#",
        "#...#.#########A###",
        "#./.#.|...........#",
        "#...#.#..#######..#",
        "#.....#..#.....#..#",
        "#.....#..#..$..+..#",
        "#.....#..#.....#..#",
        "###################",
      ],
      legend: {
        "/": { switch: "x" },
        "|": { gate: "x" },
        "!": { gate: "x", open_when: "off" },
        "*": { switch: "y", sets: "on" },
        "+": { gate: "y" },
      },
    },
  },
  {
    id: "tower",
    title: "The tower",
    blurb: "Three floors, joined by stairs. The only way into the vault is to fall into it.",
    level: {
      grid: [
        "##########################",
        "#......###2.....###4.....#",
        "#.@..1.###......###.####.#",
        "#......###..##.3###....#.#",
        "#......#################.#",
        "###A######.6#...###....#.#",
        "#......###..#.a.###.5#...#",
        "#..$...###......###..#...#",
        "##########################",
      ],
      legend: {
        1: { link: [1, 10] },
        2: { link: [2, 5] },
        3: { link: [1, 19] },
        4: { link: [3, 15] },
        5: { link: [6, 15], forced: true },
        6: { link: [4, 6] },
      },
      floors: [
        { name: "Hall", at: [0, 0], size: [9, 8] },
        { name: "Gallery and vault", at: [0, 9], size: [9, 8] },
        { name: "Attic", at: [0, 18], size: [9, 8] },
      ],
    },
  },
  {
    id: "lake",
    title: "The lake",
    blurb: "Water needs the flippers, and the key to the boathouse lies on an island.",
    level: {
      grid: [
        "#####################",
        "#.......~~~~~~~.#...#",
        "#.@....~~~~~~~~~#.$.#",
        "#.....~~~~...~~~#...#",
        "###.##~~~~.b.~~~##B##",
        "#....#~~~~...~~~~...#",
        "#.##.#.~~~~~~~~~....#",
        "#.#f.#..~~~~~~~..##.#",
        "#.####...~~~~....##.#",
        "#.........~~~.......#",
        "#####################",
      ],
      legend: { "~": { needs: "flippers" }, f: { key: "flippers" } },
    },
  },
  {
    id: "cellar",
    title: "Crates",
    blurb:
      "The gate opens once both plates bear a crate. A puzzle may have dead ends, so softlocks are allowed.",
    allowSoftlocks: true,
    level: {
      grid: [
        "###############",
        "#.....#...#...#",
        "#.@.o...._#...#",
        "#.....#...|.$.#",
        "#..#.o..#.#...#",
        "#..#...._.#...#",
        "###############",
      ],
      legend: { o: "block", _: { plate: "u" }, "|": { gate: "u" } },
    },
  },
  {
    id: "rink",
    title: "The rink",
    blurb:
      "On ice, only a rock or firm ground ends a slide. Fetch the key, and then find the exit.",
    level: {
      grid: [
        "###################",
        "#@.===============#",
        "#..=#=======#=====#",
        "#=======#========##",
        "#===#===a=========#",
        "#=====#===========#",
        "#===#=============#",
        "#=============$#==#",
        "#==#===#==========#",
        "#=================#",
        "###################",
      ],
      legend: { "=": "ice" },
      goal: "keys+exit",
    },
  },
  {
    id: "belts",
    title: "The belts",
    blurb: "A conveyor carries whoever steps on it. One of these goes round for ever.",
    view: "softlock",
    level: {
      grid: [
        "###################",
        "#....#.......#....#",
        "#.@..>>>>v...#..a.#",
        "#....#...v...>>...#",
        "#....#...v...#....#",
        "#....#.......####v#",
        "#....<<..>>v.....v#",
        "##A###...^#v.<<<<<#",
        "#....#...^<<......#",
        "#.$..#............#",
        "###################",
      ],
      legend: {
        "^": { conveyor: "up" },
        v: { conveyor: "down" },
        "<": { conveyor: "left" },
        ">": { conveyor: "right" },
      },
    },
  },
  {
    id: "bridges",
    title: "Old bridges",
    blurb: "Each plank bears one step. Turn back on a bridge, and it is gone for good.",
    view: "softlock",
    level: {
      grid: [
        "###################",
        "#....####.....#####",
        "#.@..%%%%..a..#####",
        "#....####.....#####",
        "#....######%#######",
        "#....######%#######",
        "#....####.....###.#",
        "#....%%%%.....A..$#",
        "#....####.....###.#",
        "###################",
      ],
      legend: { "%": "fragile" },
    },
  },
  {
    id: "marsh",
    title: "The marsh",
    blurb: "Eight moves over costly ground. Play the wave to see it slow down in the mud.",
    view: "wave",
    level: {
      grid: [
        "........~~~%%~~.......~~.....",
        "..@.....~~%%%~~..##...~~~....",
        ".......~~~%%%%~..##..~~%~~...",
        "...##..~~%%%%~~......~%%%~~..",
        "...##...~~%%~~~.....~~%%%%~~~",
        "........~~~~~~..~~..~~%%%%%~~",
        "~~~......~~~...~~~~..~~%%%%%%",
        "%%~~~.........~~%%~~..~~~%%%%",
        "%%%%~~..###..~~%%%%~~...~~~~~",
        "%%%%~~..###..~%%%%%%~~.......",
        "~%%~~~......~~%%%%%%%~~..##..",
        "~~~~....~~~~~%%%%%%%~~...##..",
        ".......~~%%%%%%%%%~~~........",
        "..##..~~%%%%%%%%~~~...####...",
        "..##...~~~%%%~~~~.....#...$..",
        ".........~~~~~........#......",
      ],
      legend: { "~": { cost: 3 }, "%": { cost: 9 } },
      moves: 8,
    },
  },
  {
    id: "islands",
    title: "Islands",
    blurb: "Portals are the only way across. Each is one step, and taking it is optional.",
    level: {
      grid: [
        "#####################",
        "#.....###.....###...#",
        "#.@...###.1.#.###.3.#",
        "#...1.###...#2###...#",
        "#.....###.#...###.d.#",
        "#.4...#########.....#",
        "#####################",
        "###.......####......#",
        "###.2.##..####.4.#D##",
        "###...##3.####...#..#",
        "###.......####...#.$#",
        "#####################",
      ],
      legend: { 1: { portal: "1" }, 2: { portal: "2" }, 3: { portal: "3" }, 4: { portal: "4" } },
    },
  },
  {
    id: "robots",
    title: "Four robots",
    blurb: "Agents share their keys. Each one opens the way for another.",
    level: {
      grid: [
        "#####################",
        "#a....#...#...A....b#",
        "#####.#.#.#.#########",
        "#...E...#.#.....F..g#",
        "#f#####...#.###.#####",
        "#.......#@#@..#.....#",
        "#####################",
        "#.....#..@#@....#..c#",
        "#.###.#.###.###.B.###",
        "#.#d..C...#...#.#...#",
        "#.#######.###D#.###.#",
        "#h..G.....#e..#.....#",
        "#####################",
      ],
    },
  },
  {
    id: "locked-in",
    title: "Locked in",
    blurb: "A key lies behind its own door. The wave shows how far a player gets.",
    level: {
      grid: [
        "###################",
        "#.....#.....#.....#",
        "#.@...A.....B...b.#",
        "#.....#.....#.....#",
        "#.....#.....#.....#",
        "###.#####.#########",
        "#.....#.....#.....#",
        "#.###.#.....#.....#",
        "#.#a..#.....B...$.#",
        "#.....#.....#.....#",
        "###################",
      ],
    },
  },
  {
    id: "hall",
    title: "26 keys",
    blurb: "There are 4 × 10²⁶ orders in which to fetch them. This one is proved the best.",
    level: {
      grid: [
        "..q.......j.......t....",
        ".......b......x......e.",
        ".m...##.........##.....",
        ".....##....f....##..u..",
        "...w.....#####.........",
        ".......a.#...#..n.....k",
        "h........#.@.......s...",
        ".....r...#...#.........",
        ".........##.##..c....y.",
        "..d..##.........##.....",
        ".....##..v......##.g...",
        ".o...........l.........",
        "......z...i......p.....",
      ],
    },
  },
];
