import type { Fields } from '../general/fields.ts';
import type { Flags } from './tags/flags.ts';
import type { MediaDirective, Preview } from './types.ts';

/** What one surface makes of a reply. Its directives and problems are in the report. */
export interface Outcome extends Flags {
  text: string;
  attached: MediaDirective[];
  /** An older release keeps a canvas block that has no preview. */
  previews: (Preview | undefined)[];
  silent: boolean;
  /** It is what a channel is handed. */
  isSent?: boolean;
  /** The arguments of the message tool, if that sends it and not the gateway's own path for replies. */
  byTool?: Fields;
}
