import { isDeepStrictEqual } from 'node:util';
import { normalize, resolveFrame } from '../../src/index.ts';

function ours({ kind, input, options }, release) {
  if (kind === 'frame') return resolveFrame(input, { ...options, release });
  const result = normalize(input, { ...options, release, surface: kind });
  return {
    ...result,
    media: result.attachments.map(({ source }) => source),
    canvases: result.canvases.map(({ preview }) => preview),
  };
}

/** Whitespace in the visible text is not compared. */
const comparable = (field, value) => (field === 'text' ? value.replace(/\s/g, '') : JSON.parse(JSON.stringify(value ?? null)));

/** The vectors on which one release's rules differ from their `real` results, shortest first. */
export function differences(vectors, release) {
  const differing = vectors.flatMap((vector) => {
    const got = ours(vector, release);
    const fields = Object.keys(vector.real).filter(
      (field) => !isDeepStrictEqual(comparable(field, got[field]), comparable(field, vector.real[field])),
    );
    const lines = fields.map(
      (field) => `    ${field}: ours ${JSON.stringify(got[field])}, real ${JSON.stringify(vector.real[field])}`,
    );
    return fields.length ? [`  ${vector.kind} ${JSON.stringify(vector.input)} (${vector.id})`, ...lines].join('\n') : [];
  });
  return differing.sort((a, b) => a.length - b.length);
}
