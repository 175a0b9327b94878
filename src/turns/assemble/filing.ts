import type { Reading } from '../../events/reading.ts';
import type { Coverage } from './coverage.ts';
import type { Seen, TurnRecord } from './record.ts';
import type { Session } from './session.ts';
import type { TurnIndex } from './turn-index.ts';

/** The event that is being filed, and where its effects go. */
export interface Filing extends Seen {
  index: TurnIndex;
  socket?: string;
  reading?: Reading;
  /** For a response: when its request left. */
  askedAt: number;
  coverage: Coverage;
  /** The release may not name the run of a stored answer, so that has to be guessed. */
  guessesRuns: boolean;
  /** The release is newer than any that is known, so what it leaves out may have moved. */
  isNewer: boolean;
  /** The turn of this id, which is made if there is none. */
  turn(id: string, session: Session, time?: number): TurnRecord;
  changed(turn: TurnRecord): void;
}

/** Any number of other runs may have passed in a gap, so a message that names no run is never guessed to be from before one. */
export const isSeenSinceGap = ({ run: { lastEvent } }: TurnRecord, { coverage }: Filing): boolean =>
  lastEvent > (coverage.last?.event ?? -1);
