import { type Fields, fieldsOf, parseJson } from '../../general/fields.ts';
import { isChallenge } from '../../openclaw/challenge.ts';
import { errorOf } from '../../openclaw/decode.ts';
import { backendSignIn, type Question } from '../../openclaw/questions.ts';

/** One request as a backend client, which needs the shared secret and no device key. */
export function call(origin: string, auth: Fields, question: Question): Promise<unknown> {
  const socket = new WebSocket(origin.replace('http', 'ws'));
  const send = (id: string, request: Question) => socket.send(JSON.stringify({ type: 'req', id, ...request }));
  return new Promise((resolve, reject) => {
    socket.onclose = () => reject(new Error(`The gateway closed the socket during ${question.method}.`));
    socket.onmessage = ({ data }) => {
      const frame = fieldsOf(parseJson(data));
      const error = errorOf(frame);
      if (error) reject(new Error(`The gateway refused ${frame.id === 'sign-in' ? 'to sign in' : question.method}: ${error}`));
      else if (isChallenge(data) && frame.type === 'event') send('sign-in', backendSignIn(auth));
      else if (frame.id === 'sign-in') send('call', question);
      else if (frame.id === 'call') resolve(frame.payload);
    };
  }).finally(() => socket.close());
}
