// The least that a Control UI does: read its settings, answer the challenge and open a session.
window.received = [];
fetch('/control-ui-config.json', { headers: { authorization: `Bearer ${document.body.dataset.token}` } });

function connect() {
  const socket = new WebSocket(location.origin.replace('http', 'ws'));
  const send = (id, method, params) => socket.send(JSON.stringify({ type: 'req', id, method, params }));
  socket.onmessage = ({ data }) => {
    if (window.received.length < 1000) window.received.push(data);
    if (typeof data !== 'string' || data.length > 1000) return;
    if (data.includes('connect.challenge')) send('connect', 'connect', { auth: { token: document.body.dataset.token } });
    if (data.includes('hello-ok')) send('startup', 'chat.startup', { sessionKey: 'agent:main:main' });
  };
  window.socket = socket;
}
connect();
addEventListener('pagehide', () => window.socket.close());
addEventListener('pageshow', ({ persisted }) => persisted && connect());
