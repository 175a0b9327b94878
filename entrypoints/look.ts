import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { installLook } from '../src/page/look/watch-look.ts';

export default defineUnlistedScript(installLook);
