/**
 * Lays floats and vectors out as a WGSL struct with the same members in the same order does: each starts at a
 * multiple of its size, and a `vec3f` at a multiple of four floats.
 */
export function packUniforms(
  uniforms: Readonly<Record<string, number | readonly number[]>>,
): Float32Array<ArrayBuffer> {
  const floats: number[] = [];
  for (const value of Object.values(uniforms)) {
    const parts = [value].flat();
    while (floats.length % (parts.length === 3 ? 4 : parts.length) !== 0) floats.push(0);
    floats.push(...parts);
  }
  return Float32Array.from(floats);
}
