import type { DiagramParser } from '../normalizer/diagrams/parsed.ts';

/** Loads Mermaid's parser when the first diagram needs it. */
export const parseInNode: DiagramParser = async (source) =>
  (await import('../normalizer/diagrams/parse.ts')).parseDiagram(source);
