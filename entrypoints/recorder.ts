import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startRecorder } from '../src/capture/recorder.ts';

export default defineUnlistedScript(startRecorder);
