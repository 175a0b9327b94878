import { defineBackground } from 'wxt/utils/define-background';

import { startRouter } from '../src/relay/router.ts';

export default defineBackground(startRouter);
