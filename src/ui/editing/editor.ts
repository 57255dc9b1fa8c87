import { sameSize } from '../../core/geometry.ts';
import type { App } from '../app.ts';
import { element, oncePerFrame, part } from '../dom.ts';
import { HAND, type Tool } from '../pointer.ts';
import { BrushTool } from './brush-tool.ts';
import { formatPlace } from './controls.ts';
import type { EditingTool, ToolName } from './editing-tool.ts';
import { Pointing } from './pointing.ts';
import { inksOf, Sketch } from './sketch.ts';
import './editing.css';

export class Editor {
  toolName: ToolName | undefined;
  readonly #app: App;
  readonly #pointing: Pointing;
  readonly #tools: Partial<Record<ToolName, EditingTool>>;
  readonly #place = element('span', { className: 'muted tool-place' });
  readonly #card = element('div', { className: 'card tool-card' });
  readonly #pointerTool: Tool = {
    cursor: 'crosshair',
    press: (aim) => this.#pointing.pressPointer(this.#tool!, aim),
  };

  readonly #refresh = oncePerFrame(() => {
    const { spot } = this.#pointing;
    this.#tool?.refresh();
    this.#place.textContent = spot ? formatPlace(spot.cell, this.#app.life.setup) : '';
  });

  constructor(app: App) {
    this.#app = app;
    this.#pointing = new Pointing(app);
    this.#tools = {
      pencil: new BrushTool(app, 'pencil'),
      eraser: new BrushTool(app, 'eraser'),
      line: new BrushTool(app, 'line'),
    };
    this.#pointing.on('change', () => {
      if (!this.#tool) return;
      this.#refresh();
      app.view.redraw();
    });
    app.pointer.on('tool', (tool) => tool === this.#pointerTool || this.#show(undefined));
    let { size } = app.life.setup;
    app.life.on('cells', () => {
      if (!sameSize(size, app.life.setup.size)) this.#pointing.reset();
      size = app.life.setup.size;
      this.#refresh();
    });
    app.view.addOverlay((context, camera) => {
      const sketch = new Sketch(context, camera, inksOf(app.life.appearance));
      const { gesture, spot } = this.#pointing;
      if (gesture) gesture.draw?.(sketch);
      else this.#tool?.draw?.(sketch, spot);
    });
  }

  get #tool(): EditingTool | undefined {
    return this.toolName && this.#tools[this.toolName];
  }

  use(name: ToolName): void {
    this.#show(name);
    this.#app.pointer.tool = name ? this.#pointerTool : HAND;
  }

  #show(name: ToolName | undefined): void {
    this.#pointing.cancel();
    this.toolName = name;
    if (!this.#tool) return this.#card.remove();
    this.#tool.refresh();
    this.#card.replaceChildren(this.#tool.options, this.#place);
    part('tool-options').append(this.#card);
  }
}
