/** The endings of the files that open here. Any other, such as the ".2" of "v1.2", is part of the name. */
const EXTENSION =
  /\.(rle|cells|life?|l|mc|mcl|csv|tsv|txt|dat|gol|json|m|py|c|cpp|h|ino|xbm|pbm|png|jpe?g|gif|webp|bmp)$/i;

export function withoutExtension(name: string): string {
  return name.trim().replace(/\.gz$/i, '').replace(EXTENSION, '');
}
