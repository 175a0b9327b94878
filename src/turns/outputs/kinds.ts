import type { OutputKind } from '../receipts/output.ts';
import { a2uiKind } from './a2ui/kind.ts';
import { dashboardKind } from './dashboard/kind.ts';
import { diagramKind } from './diagram/kind.ts';
import { embedKind } from './embed/kind.ts';
import { fileKind } from './file/kind.ts';
import { pictureKind } from './picture/kind.ts';
import { presentationKind } from './presentation/kind.ts';
import { progressKind } from './progress/kind.ts';
import { questionKind } from './question/kind.ts';
import { speechKind } from './speech/kind.ts';
import { tagKind } from './tag/kind.ts';
import { taskKind } from './task/kind.ts';
import { textKind } from './text/kind.ts';

export const KINDS: readonly OutputKind[] = [
  textKind,
  fileKind,
  pictureKind,
  embedKind,
  tagKind,
  diagramKind,
  presentationKind,
  dashboardKind,
  a2uiKind,
  taskKind,
  speechKind,
  questionKind,
  progressKind,
] as OutputKind[];
