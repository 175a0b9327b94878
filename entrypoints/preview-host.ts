import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { hostDocument } from '../src/ui/inspect/preview/host.ts';

export default defineUnlistedScript(hostDocument);
