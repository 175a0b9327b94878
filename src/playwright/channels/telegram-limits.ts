import { imageMeta } from 'image-meta';
import type { Fields } from '../../general/fields.ts';
import type { Send } from '../../normalizer/types.ts';

const [LONGEST_TEXT, LONGEST_CAPTION] = [4096, 1024];
const [MOST_PHOTO_PIXELS_ACROSS, WIDEST_PHOTO_RATIO] = [10_000, 20];

async function photoFault(file: File): Promise<string | undefined> {
  try {
    const { width = 0, height = 0 } = imageMeta(new Uint8Array(await file.arrayBuffer()));
    const fits = width + height <= MOST_PHOTO_PIXELS_ACROSS && Math.max(width / height, height / width) <= WIDEST_PHOTO_RATIO;
    return fits ? undefined : 'PHOTO_INVALID_DIMENSIONS';
  } catch {
    return 'IMAGE_PROCESS_FAILED';
  }
}

/** Why Telegram answers a message with 400, if it does. */
export async function badRequest({ kind, text = '' }: Send, args: Fields, chatId: number): Promise<string | undefined> {
  const files = Object.values(args).filter((value) => value instanceof File);
  if (String(args.chat_id) !== String(chatId)) return 'chat not found';
  if (files.some(({ size }) => !size)) return 'file must be non-empty';
  if (kind === 'text' && typeof args.text === 'string' && !text) return 'message text is empty';
  if (kind === 'text') return typeof args.text === 'string' && text.length > LONGEST_TEXT ? 'message is too long' : undefined;
  if (text.length > LONGEST_CAPTION) return 'message caption is too long';
  return kind === 'photo' || kind === 'album' ? (await Promise.all(files.map(photoFault))).find(Boolean) : undefined;
}
