import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { installTap } from '../src/capture/tap.ts';

export default defineUnlistedScript(installTap);
