const LONGEST_MESSAGE = 500_000;

/** The only requests that the panel ever has the page send. All are read-only. */
export const QUESTIONS = {
  message: (sessionKey: string, messageId: string) => ({
    method: 'chat.message.get',
    params: { sessionKey, messageId, maxChars: LONGEST_MESSAGE },
  }),
  transcript: (key: string) => ({ method: 'sessions.get', params: { key } }),
  document: (docId: string) => ({ method: 'canvas.document.view', params: { docId } }),
};
