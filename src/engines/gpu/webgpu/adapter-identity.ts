import { webGlRenderer } from '../renderer-name.ts';
import { hashOfText } from '../shader-template.ts';

/** Empty where the browser keeps it back, as Firefox does. */
export function nameOf({ info: { vendor, architecture, description } }: GPUAdapter): string {
  return description || `${vendor} ${architecture}`.trim();
}

/** Tells GPUs apart. One with no name is known by what it can do, and by the name that WebGL gives. */
export function identityOf(adapter: GPUAdapter): string {
  if (nameOf(adapter)) return nameOf(adapter);
  const abilities: unknown[] = [...adapter.features].sort();
  // The limits are getters on a prototype, which only this kind of loop sees.
  for (const limit in adapter.limits) abilities.push(Reflect.get(adapter.limits, limit));
  return `unnamed ${hashOfText([webGlRenderer(), ...abilities].join())}`;
}
