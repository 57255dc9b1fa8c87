import { tooLarge } from '../../../base/errors.ts';
import type { Size } from '../../../base/geometry.ts';
import type { TextureTones } from '../../sampling.ts';
import type {
  Allocation,
  Bindings,
  EntryWords,
  List,
  Memory,
  Passes,
  PassOptions,
  Table,
  TableFormat,
  TablePass,
} from '../passes.ts';
import { valueFor } from '../shader-inputs.ts';
import { filesIn, type ShaderValues } from '../shader-template.ts';
import type { GlContext, Program, Drawable, Uniforms } from './gl-context.ts';
import { inputsIn } from './glsl-inputs.ts';

const TABLE_FORMATS = { rgba32uint: 'RGBA32UI', r32uint: 'R32UI', rg8uint: 'RG8UI', r8uint: 'R8UI' } as const;
const LIST_FORMATS = { 1: 'R32UI', 2: 'RG32UI', 4: 'RGBA32UI' } as const;
const UPLOAD_FORMATS = { 1: 'RED_INTEGER', 2: 'RG_INTEGER', 4: 'RGBA_INTEGER' } as const;

export interface GlTones extends TextureTones {
  readonly api: 'webgl2';
  readonly context: GlContext;
  readonly texture: WebGLTexture;
}

/** Tables and lists are both textures that can be drawn into. */
export interface GlMemory extends Memory, Drawable {}

/** A compiled shader, with the way from a plan's bindings to its uniforms. */
export interface GlKernel {
  readonly program: Program;
  uniformsOf(bindings: Bindings): Uniforms;
}

/** What a world adds to each of its passes. */
export interface WorldUniforms {
  readonly shaderValues: ShaderValues;
  readonly uniforms: Uniforms;
}

export class GlPasses implements Passes {
  readonly context: GlContext;
  readonly mostListRows: number;

  constructor(context: GlContext) {
    this.context = context;
    this.mostListRows = context.longestSide;
  }

  createTable(size: Size, drawnAs: TableFormat = 'rgba32uint'): Table {
    return { kind: 'table', ...this.#createMemory(size, this.context.gl[TABLE_FORMATS[drawnAs]], 4) };
  }

  createList(size: Size, entryWords: EntryWords): List {
    return {
      kind: 'list',
      ...this.#createMemory(size, this.context.gl[LIST_FORMATS[entryWords]], entryWords),
    };
  }

  async tryAllocating<Made>(create: () => Made): Promise<Allocation<Made>> {
    const made = create();
    if (!this.context.takeErrors()) return { made };
    return { made, refusal: tooLarge('The GPU has too little memory.') };
  }

  async tablePass(shader: string, options?: PassOptions, world?: WorldUniforms): Promise<TablePass> {
    const kernel = await this.kernel(shader, options, world);
    return (target, area, bindings) => {
      const uniforms = { ...world?.uniforms, ...kernel.uniformsOf(bindings) };
      this.context.draw(kernel.program, drawableOf(target), area, uniforms);
    };
  }

  tonesOf(table: Table): GlTones {
    this.context.throwIfLost();
    return { api: 'webgl2', context: this.context, texture: drawableOf(table).texture };
  }

  flush(): void {
    this.context.gl.flush();
  }

  finish(): Promise<void> {
    return this.context.finish();
  }

  async kernel(shader: string, options?: PassOptions, world?: WorldUniforms): Promise<GlKernel> {
    const values = { ...options?.values, ...world?.shaderValues };
    const program = await this.context.program(shader, values, filesIn('glsl', options?.files));
    const inputs = inputsIn(program.source, world !== undefined);
    return {
      program,
      uniformsOf(bindings) {
        const uniforms: Uniforms = {};
        for (const input of inputs) {
          const value = valueFor(input, shader, bindings);
          uniforms[input.name] =
            typeof value === 'object' && 'kind' in value ? drawableOf(value).texture : value;
        }
        return uniforms;
      },
    };
  }

  #createMemory({ width, height }: Size, format: number, entryWords: EntryWords): GlMemory {
    const { context } = this;
    const { gl } = context;
    const drawable = context.createDrawable({ width, height }, format);
    return {
      ...drawable,
      upload(words) {
        const rows = words.length / (entryWords * width);
        const channels = gl[UPLOAD_FORMATS[entryWords]];
        gl.bindTexture(gl.TEXTURE_2D, drawable.texture);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, rows, channels, gl.UNSIGNED_INT, words);
      },
      download: (firstRow = 0, rows = height - firstRow) =>
        context.download(drawable, entryWords, firstRow, rows),
      dispose: () => context.deleteDrawable(drawable),
    };
  }
}

export function drawableOf(memory: Memory): Drawable {
  return memory as GlMemory;
}
