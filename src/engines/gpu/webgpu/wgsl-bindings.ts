// Reads a WGSL shader's bindings from its declarations, which in `shaders/` are one to a line, and binds by their names.

import type { Bindings } from '../passes.ts';
import { type ShaderInput, valueFor } from '../shader-inputs.ts';

const DECLARATION = /@group\((\d+)\) @binding\((\d+)\) var(?:<(.*?)>)? (\w+): (.*);/g;
const LAYERS = { viewDimension: '2d-array' } as const;
/** How each way of declaring a binding is laid out. */
const LAYOUTS: Readonly<Record<string, Partial<GPUBindGroupLayoutEntry>>> = {
  uniform: { buffer: {} },
  'storage, read': { buffer: { type: 'read-only-storage' } },
  'storage, read_write': { buffer: { type: 'storage' } },
  'texture_2d<u32>': { texture: { sampleType: 'uint' } },
  'texture_2d<f32>': { texture: {} },
  'texture_2d_array<u32>': { texture: { sampleType: 'uint', ...LAYERS } },
  'texture_storage_2d<rgba32uint, write>': { storageTexture: { format: 'rgba32uint' } },
  'texture_storage_2d_array<rgba32uint, write>': { storageTexture: { format: 'rgba32uint', ...LAYERS } },
  sampler: { sampler: {} },
};

/** A member of a uniform struct. */
export interface StructMember extends ShaderInput {
  /** Its place in the struct, in words. */
  readonly offset: number;
}

export interface WgslBinding extends ShaderInput {
  readonly entry: GPUBindGroupLayoutEntry;
  /** A uniform struct is not given whole: each member is a number or a vector, under its own name. */
  readonly members?: readonly StructMember[];
}

export type Resources = Readonly<Record<string, GPUBindingResource>>;

/** One of a shader's bind groups. */
export interface GroupLayout {
  readonly shader: string;
  readonly layout: GPUBindGroupLayout;
  readonly declared: readonly WgslBinding[];
  bind(resources: Resources): GPUBindGroup;
}

const withoutComments = (source: string): string => source.replace(/\/\/.*|\/\*[^]*?\*\//g, '');

/** The members of a struct of numbers and vectors. */
export function membersOf(source: string, struct: string): StructMember[] {
  const body = new RegExp(`struct ${struct} \\{([^}]*)`).exec(withoutComments(source))![1];
  let end = 0;
  return [...body.matchAll(/(\w+): (\w+)/g)].map(([, name, type]) => {
    if (!/^([fiu]32|vec\d[fiu])$/.test(type))
      throw new Error(`A shader cannot be given ${name}, of type ${type}.`);
    const words = type.startsWith('vec') ? Number(type[3]) : 1;
    // A member begins at a multiple of its own size, and a vector of three at a multiple of four.
    const alignment = words === 3 ? 4 : words;
    const offset = Math.ceil(end / alignment) * alignment;
    end = offset + words;
    return { name, accepts: [words > 1 ? `vec${words}` : 'number'], offset };
  });
}

/** A struct's words, with each member's value taken from `bindings` by its name. */
export function packStruct(members: readonly StructMember[], shader: string, bindings: Bindings): number[] {
  const words: number[] = [];
  for (const member of members) {
    while (words.length < member.offset) words.push(0);
    const value = valueFor(member, shader, bindings) as number | readonly number[];
    if (typeof value === 'number') words.push(value);
    else words.push(...value);
  }
  return words;
}

export function layOutGroup(
  device: GPUDevice,
  { shader, code, group }: { shader: string; code: string; group: number },
  stagesOf: (name: string) => GPUShaderStageFlags,
): GroupLayout {
  const declared = [...withoutComments(code).matchAll(DECLARATION)]
    .filter((match) => Number(match[1]) === group)
    .map(([, , binding, space, name, type]): WgslBinding => ({
      name,
      accepts: [space ? 'list' : 'table'],
      entry: { ...LAYOUTS[space || type], binding: Number(binding), visibility: stagesOf(name) },
      members: space === 'uniform' ? membersOf(code, type) : undefined,
    }));
  const layout = device.createBindGroupLayout({ entries: declared.map(({ entry }) => entry) });
  function bind(resources: Resources): GPUBindGroup {
    const entries = declared.map(({ name, entry: { binding } }) => {
      if (!resources[name]) throw new Error(`The shader ${shader} needs ${name}, and was given none.`);
      return { binding, resource: resources[name] };
    });
    return device.createBindGroup({ layout, entries });
  }
  return { shader, layout, declared, bind };
}

/** The words of a group's only uniform struct. */
export function packUniforms({ shader, declared }: GroupLayout, bindings: Bindings): number[] {
  return packStruct(declared.find(({ members }) => members)!.members!, shader, bindings);
}
