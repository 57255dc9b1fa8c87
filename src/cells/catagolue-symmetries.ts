/** Catagolue's names. They are apart from `catagolue-soups.ts`, so that checking one does not load SHA-256. */
export const SYMMETRIES = [
  'C1',
  '8x32',
  '4x64',
  '2x128',
  '1x256',
  'C2_1',
  'C2_2',
  'C2_4',
  'C4_1',
  'C4_4',
  'D2_+1',
  'D2_+2',
  'D2_x',
  'D4_+1',
  'D4_+2',
  'D4_+4',
  'D4_x1',
  'D4_x4',
  'D8_1',
  'D8_4',
] as const;

export type Symmetry = (typeof SYMMETRIES)[number];
