export type CopyName = 'raw stream' | 'transcript' | 'stream' | 'final' | 'end of run' | 'stored' | 'history' | 'asked' | 'page';

/** What each copy of a reply is called wherever a user reads of it, and what it is. */
export const COPIES: Record<CopyName, { name: string; is: string }> = {
  'raw stream': { name: 'the raw-stream log', is: 'What the gateway noted as the model wrote.' },
  transcript: { name: 'the transcript', is: 'What the gateway keeps on disk.' },
  stream: { name: 'the stream', is: 'What the page was sent piece by piece, while the model wrote.' },
  final: {
    name: 'the live reply',
    is: 'What the page was sent to end the stream. It lacks the MEDIA: lines that were accepted.',
  },
  'end of run': { name: 'the model’s last message', is: 'What the gateway said the model had written, when the run ended.' },
  stored: { name: 'the stored message', is: 'What the gateway announced as it saved the reply.' },
  history: { name: 'history', is: 'What the page got when it fetched the conversation. It draws from this.' },
  asked: { name: 'the stored text', is: 'What the gateway gave when it was asked for the whole message.' },
  page: { name: 'the page', is: 'What the chat drew.' },
};

export const nameOfCopy = (copy: CopyName): string => COPIES[copy].name;

/** The same, at the start of a sentence or as a heading. */
export const titleOfCopy = (copy: CopyName): string => nameOfCopy(copy).replace(/^./, (letter) => letter.toUpperCase());
