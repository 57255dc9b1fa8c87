/** The endings of the files that open here. Any other, such as the ".2" of "v1.2", is part of the name. */
const EXTENSION =
  /\.(rle|cells|life?|l|mc|mcl|csv|tsv|txt|dat|gol|json|zip|mat|np[yz]|m|py|c|cpp|h|ino|xbm|pbm|png|jpe?g|gif|webp|bmp)$/i;

export function withoutExtension(name: string): string {
  return name.trim().replace(/\.gz$/i, '').replace(EXTENSION, '');
}

/** Sixty characters of four bytes each would leave no room in a name of 255 bytes. */
const LONGEST_TITLE = 50;
const MOST_DIGITS = 40;

/** One that would make the name too long is cut to four digits: `1.606e60`. */
function generationInName(generation: bigint): string {
  const digits = String(generation);
  return digits.length > MOST_DIGITS ? `${digits[0]}.${digits.slice(1, 4)}e${digits.length - 1}` : digits;
}

/** A file name, with no extension, that is safe on every system and in a shell: `Gosper-gun-v1.2-30`. */
export function fileNameFor(title: string | undefined, generation: bigint): string {
  const words =
    withoutExtension(title?.slice(0, 1000) ?? '').match(/[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}]|\.(?=\p{N}))*/gu) ??
    [];
  const stem = Array.from(words.join('-')).slice(0, LONGEST_TITLE).join('').replace(/[-.]$/, '');
  return `${stem || 'torus-life'}-${generationInName(generation)}`;
}
