/** Union-find over the numbers from 0 up to a count. */
export class DisjointSets {
  readonly #parents: number[] = [];

  constructor(count: number) {
    for (let item = 0; item < count; item++) this.#parents.push(item);
  }

  /** The lowest item of an item's set. */
  find(item: number): number {
    const parents = this.#parents;
    while (parents[item] !== item) item = parents[item] = parents[parents[item]];
    return item;
  }

  join(a: number, b: number): void {
    const first = this.find(a);
    const second = this.find(b);
    this.#parents[Math.max(first, second)] = Math.min(first, second);
  }

  /** Each item's set, with the sets numbered from 0 in the order of their lowest items. */
  numbered(): number[] {
    const numbers: number[] = [];
    let count = 0;
    for (let item = 0; item < this.#parents.length; item++) {
      numbers.push(this.find(item) === item ? count++ : numbers[this.find(item)]);
    }
    return numbers;
  }
}
