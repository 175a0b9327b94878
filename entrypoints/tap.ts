import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { installTap } from '../src/page/tap.ts';

export default defineUnlistedScript(installTap);
