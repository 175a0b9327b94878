import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { watchDocument } from '../src/page/widget/watch-document.ts';

export default defineUnlistedScript(() => watchDocument(parent));
