import type { PatternsById } from './built-in-pattern.ts';

/** The starts of named rules that a soup would not show off. */
export const OTHER_RULE_PATTERNS: PatternsById = {
  'highlife-replicator': {
    name: 'HighLife replicator',
    description: 'Becomes two copies of itself every 12 generations.',
    discoverer: 'Nathan Thompson',
    year: 1994,
    rule: 'B36/S23',
    rle: '2b3o$bo2bo$o3bo$o2bo$3o!',
  },
  'seeds-spark': {
    name: 'Seeds spark',
    description: 'Four cells that explode for ever.',
    rule: 'B2/S',
    rle: '2o$2bo$bo!',
  },
  'fredkin-smile': {
    name: 'Fredkin smile',
    description: 'Nine faces after 8 generations, and nine again at each higher power of two.',
    rule: 'B1357/S02468',
    rle: 'b2ob2o$b2ob2o2$o5bo$bo3bo$2b3o!',
  },
  'rug-seed': {
    name: 'Rug seed',
    description: 'A block that weaves a diamond-shaped carpet.',
    rule: 'B234/S',
    rle: '2o$2o!',
  },
  'snow-seed': {
    name: 'Snow seed',
    description: 'One cell that grows into a six-sided crystal.',
    rule: 'B1/S0123456H',
    rle: 'o!',
  },
  'ulam-seed': {
    name: 'Ulam seed',
    description: 'One cell that grows into a branching diamond.',
    rule: 'B1/S01234V',
    rle: 'o!',
  },
  'sierpinski-seed': {
    name: 'Sierpiński seed',
    description: 'One cell that grows into a square of Sierpiński triangles.',
    rule: 'B1/S12',
    rle: 'o!',
  },
  'waffle-seed': {
    name: 'Waffle seed',
    description: 'A disc that grows into a lattice of holes.',
    rule: 'R7,C0,M1,S100..200,B75..170,NM',
    rle: '7b7o$5b11o$4b13o$3b15o$2b17o$b19o$b19o$21o$21o$21o$21o$21o$21o$21o$b19o$b19o$2b17o$3b15o$4b13o$5b11o$7b7o!',
    view: { x: -140, y: -140, width: 301, height: 301 },
  },
};
