import type { BindingParams, BladeApi, FolderApi } from 'tweakpane';
import { button, element, showText } from '../shell/dom.ts';
import { isCompactScreen } from '../shell/layout.ts';
import { loadOnce } from '../shell/lazy-parts.ts';
import { causeOfField } from '../shell/messages.ts';
import { readNumber } from '../shell/typed-numbers.ts';

export interface SectionHost {
  addMirror(mirror: () => void): void;
  /** Changes that share a group are one step of undo. Each press of the pointer or a key begins a new group. */
  undoGroupOf(label: string): string;
  /** Runs what the user asked for, shows any failure, and then brings every field up to date. */
  act(work: () => unknown, cause?: string): void;
}

export type FieldOptions = BindingParams & {
  /** Whether a slider acts while it is dragged, and not only when it is let go. */
  readonly live?: boolean;
  readonly isShown?: () => boolean;
  /** Reads what is typed beside a slider. Without it, that must be a number in the slider's range. */
  readonly read?: (text: string) => number;
  /** Acts on what is typed beside a slider, where that is not a position of the slider. */
  readonly setTyped?: (text: string) => unknown;
  /** Other words that the command list finds it by. */
  readonly keywords?: string;
};

/** Tweakpane's labels are plain divs, so its controls are given names and roles here. */
function describeControls(
  row: HTMLElement,
  label: string,
  { min, max }: { min?: unknown; max?: unknown },
): void {
  for (const control of row.querySelectorAll('input, select, button, [tabindex]')) control.ariaLabel = label;
  const track = row.querySelector('.tp-sldv_t');
  if (track) Object.assign(track, { role: 'slider', ariaValueMin: min, ariaValueMax: max });
  // The colour picker's own pad is for pointers; the text beside it does the same by keyboard.
  for (const pad of row.querySelectorAll('.tp-colpv [tabindex]:not(input, select)')) {
    Object.assign(pad, { tabIndex: -1, ariaLabel: null });
  }
}

/** Tweakpane would drop a number that it cannot read, and clamp one that is out of range, both without a word. */
function takeOverTyping(row: HTMLElement, accept: (text: string) => void): void {
  const box = row.querySelector('input')!;
  const onChange = (): void => {
    accept(box.value);
    // Tweakpane takes an empty box for no change, and writes the old value back.
    box.value = '';
  };
  row.addEventListener('change', onChange, true);
}

/** A folder of the panel. Its fields only mirror state that lives elsewhere; they are never a second store. */
export class Section {
  readonly #folder: FolderApi;
  readonly #host: SectionHost;
  readonly #parent: Section | undefined;
  /** Sub-folders stay below the fields, whichever is added first. */
  #rows = 0;

  constructor(folder: FolderApi, host: SectionHost, parent?: Section) {
    this.#parent = parent;
    this.#folder = folder;
    this.#host = host;
    const title = folder.element.querySelector('button')!;
    title.ariaExpanded = String(folder.expanded);
    folder.on('fold', () => {
      title.ariaExpanded = String(folder.expanded);
      // In a phone's sheet, what has unfolded may be out of sight.
      if (parent && folder.expanded && isCompactScreen()) folder.element.scrollIntoView({ block: 'nearest' });
    });
  }

  folder(title: string): Section {
    return new Section(this.#folder.addFolder({ title, expanded: false }), this.#host, this);
  }

  /** Says beside its title what it is set to. */
  summarise(text: () => string): void {
    const summary = element('span.panel-summary.one-line');
    this.#folder.element.querySelector('.tp-fldv_t')!.after(summary);
    this.mirror(() => showText(summary, text()));
  }

  /** For sections whose code is loaded only when it is wanted. If that fails it folds, and its next opening tries again. */
  onFirstOpen(work: () => unknown): void {
    const load = loadOnce(async () => work());
    const loadAndShow = async (): Promise<void> => {
      const loading = load();
      this.open();
      await loading.catch((error: unknown) => {
        this.#folder.expanded = false;
        throw error;
      });
    };
    this.#folder.on('fold', ({ expanded }) => expanded && this.#host.act(loadAndShow));
  }

  /** Unfolds it, and scrolls to it: in a phone's sheet it may be far out of sight. */
  open(): void {
    this.#parent?.open();
    if (this.#folder.expanded) return;
    this.#folder.expanded = true;
    if (this.#parent) this.#folder.element.scrollIntoView({ block: 'nearest' });
  }

  /** A control for a value. Tweakpane picks its kind from the value's type and from `options`. */
  field<Value extends string | number | boolean>(
    label: string,
    get: () => Value,
    set: (value: Value, undoGroup: string) => unknown,
    { live = false, isShown, read, setTyped, keywords = '', ...params }: FieldOptions = {},
  ): BladeApi {
    const mirror = { value: get() };
    // Left to guess, Tweakpane takes any six or eight digits, such as a seed, for a colour.
    const view = typeof mirror.value === 'string' && !('options' in params) ? { view: 'text' } : {};
    const binding = this.#folder.addBinding(mirror, 'value', {
      ...view,
      ...params,
      label,
      index: this.#rows++,
    });
    describeControls(binding.element, label, params as object);
    binding.element.dataset.keywords = keywords;
    const track = binding.element.querySelector('[role=slider]');
    const act = (work: () => unknown): void => this.#host.act(work, causeOfField(label));
    const apply = (value: Value): unknown => set(value, this.#host.undoGroupOf(label));
    // Refreshing fires `change` too, and must not be taken for the user's doing.
    let isRefreshing = false;
    // A value that is being dragged, or has not yet taken effect, must not be overwritten with the old one.
    let isInHand = false;
    binding.on('change', ({ value, last }) => {
      if (isRefreshing) return;
      isInHand = true;
      if (!last && !live) return;
      act(async () => {
        try {
          await apply(value);
        } finally {
          isInHand = !last && isInHand;
        }
      });
    });
    if (track) {
      const { min, max, step } = params as { min: number; max: number; step?: number };
      const readTyped =
        read ?? ((text): number => readNumber(`value of ${label}`, text, { min, max, isWhole: step === 1 }));
      takeOverTyping(binding.element, (text) =>
        act(() => (setTyped ? setTyped(text) : apply(readTyped(text) as Value))),
      );
    }
    this.mirror(() => {
      binding.hidden = isShown?.() === false;
      if (!isInHand && mirror.value !== get()) {
        mirror.value = get();
        isRefreshing = true;
        binding.refresh();
        isRefreshing = false;
      }
      if (track)
        Object.assign(track, {
          ariaValueNow: mirror.value,
          ariaValueText: binding.element.querySelector('input')?.value,
        });
    });
    return binding;
  }

  /** A row of buttons, by label. */
  buttons(actions: Readonly<Record<string, () => unknown>>): HTMLButtonElement[] {
    const made = Object.entries(actions).map(([label, action]) =>
      button(label, () => this.#host.act(action)),
    );
    this.block(element('div.panel-buttons.row.wraps', ...made));
    return made;
  }

  /** A line of explanation. It is hidden while its text is empty. */
  note(text: () => string): void {
    const paragraph = element('p');
    const row = this.block(paragraph);
    this.mirror(() => {
      showText(paragraph, text());
      row.hidden = text() === '';
    });
  }

  /** Anything that Tweakpane has no control for. It takes a separator's place, and so keeps its order. */
  block(content: HTMLElement): BladeApi {
    const row = this.#folder.addBlade({ view: 'separator', index: this.#rows++ });
    row.element.replaceChildren(element('div.panel-block', content));
    return row;
  }

  /** Runs now, and whenever the panel is brought up to date. */
  mirror(update: () => void): void {
    this.#host.addMirror(update);
    update();
  }
}
