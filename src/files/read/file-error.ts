/** A file that cannot be opened. The message names the cause and is meant for the user. */
export class FileError extends Error {}
