import type { OutputKind } from '../receipts/output.ts';
import { embedKind } from './embed/kind.ts';
import { fileKind } from './file/kind.ts';
import { pictureKind } from './picture/kind.ts';
import { tagKind } from './tag/kind.ts';
import { textKind } from './text/kind.ts';

export const KINDS: readonly OutputKind[] = [textKind, fileKind, pictureKind, embedKind, tagKind] as OutputKind[];
