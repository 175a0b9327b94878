import fs from 'node:fs';
import path from 'node:path';

/** `mcp-server.js` says what can be changed. With no changes, the server and its App are healthy again. */
export const changeApp = ({ home }, changes = {}) => fs.writeFileSync(path.join(home, 'app.json'), JSON.stringify(changes));

/** The document of the page's newest App. */
export const appIn = (page) => page.locator('mcp-app-view iframe').last().contentFrame().locator('iframe').contentFrame();
