import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startBridge } from '../src/relay/bridge.ts';

export default defineUnlistedScript(startBridge);
