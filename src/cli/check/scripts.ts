import { type Problem, problem } from '../../problems/problem.ts';

export const isScript = (name: string): boolean => /\.(?:py|[cm]?[jt]s|(?:ba|z)?sh|rb|pl|ps1)$/i.test(name);

const PRINTING =
  /\b(?:print(?:f|ln)?|echo|puts|console\.log|stdout\.write|Write-(?:Output|Host))\b[ (]{1,4}(?:-\w )?(?:f?["'`](?:\\n)?)?(?=MEDIA:)/g;

/** The places where a script, or an example of one, prints a MEDIA: line. */
export const printedLines = (text: string): Problem[] =>
  [...text.matchAll(PRINTING)].map(({ index, 0: opening }) => ({
    ...problem('media/printed-by-script', 'This prints a MEDIA: line.', 'It works only if the model repeats the line.'),
    span: { start: index + opening.length, end: index + opening.length + 'MEDIA:'.length },
  }));
