import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startRecorder } from '../src/page/recorder.ts';

export default defineUnlistedScript(startRecorder);
