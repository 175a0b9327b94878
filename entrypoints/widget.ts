import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { installWidgetTap } from '../src/page/widget/widget-tap.ts';

export default defineUnlistedScript(installWidgetTap);
