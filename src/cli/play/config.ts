import JSON5 from 'json5';
import { decodeText } from '../../files/read/bytes.ts';
import { FileError } from '../../files/read/file-error.ts';
import type { Fields } from '../../general/fields.ts';
import { isFields } from '../../general/fields.ts';
import { LONGEST_TEXT } from '../../normalizer/normalize.ts';
import { fileErrorOf, readInput } from '../read-input.ts';

/** These say where a gateway listens, keeps its files and finds its model and its readers. A run has its own of each. */
const NEVER_USED = [
  'gateway.{port,bind,mode,auth,tls,tailscale}',
  'logging.file',
  'mcp.apps.{sandboxPort,sandboxOrigin}',
  'session.store',
  'tools.byProvider',
  '{models,cron,hooks,bindings,channels}',
  'agents.{list,entries}',
  'agents.defaults.{workspace,model,models,heartbeat}',
].flatMap(expanded);

/** These bear on how output is parsed, limited and drawn. None starts a program or calls a service. */
const ALWAYS_USED = [
  'agents.defaults.{mediaMaxMb,imageMaxDimensionPx,imageQuality,silentReply,verboseDefault,reasoningDefault,toolProgressDetail}',
  'agents.defaults.{blockStreamingDefault,blockStreamingBreak,blockStreamingChunk,blockStreamingCoalesce}',
  'tools.{profile,allow,alsoAllow,deny,fs,message}',
  'messages.{visibleReplies,responsePrefix,responseUsage,groupChat}',
  'gateway.controlUi.{basePath,embedSandbox,allowExternalEmbedUrls}',
  'plugins.entries.canvas.{enabled,config.host.enabled}',
  'channels.{telegram,discord}.{markdown,textChunkLimit,streaming,responsePrefix,mediaMaxMb,replyToMode,capabilities,actions}',
  'channels.telegram.{richMessages,linkPreview,silentErrorReplies,errorPolicy}',
  'logging.{level,redactPatterns,redactSensitive}',
  '{ui,attachments,mcp.apps.enabled,canvasHost.enabled}',
].flatMap(expanded);

function expanded(pattern: string): string[] {
  const [braces, choices] = /\{([^}]*)\}/.exec(pattern) ?? [];
  return braces && choices ? choices.split(',').flatMap((choice) => expanded(pattern.replace(braces, choice))) : [pattern];
}

export interface RunConfig {
  config: Fields;
  /** What was left out, in a sentence each. */
  notes: string[];
}

type Use = 'always' | 'if trusted' | 'never';

/** The most specific entry decides. A setting that no list names may start a program, as each release adds new ones. */
export function settingsToUse(written: Fields, isTrusted: boolean): RunConfig {
  const leftOut: Record<Exclude<Use, 'always'>, string[]> = { 'if trusted': [], never: [] };

  function select(section: Fields, prefix: string, inherited: Use): Fields {
    const entries = Object.entries(section).flatMap(([name, value]) => {
      const setting = prefix + name;
      const use = ALWAYS_USED.includes(setting) ? 'always' : NEVER_USED.includes(setting) ? 'never' : inherited;
      if (isFields(value) && [...ALWAYS_USED, ...NEVER_USED].some((listed) => listed.startsWith(`${setting}.`))) {
        const selected = select(value, `${setting}.`, use);
        return Object.keys(selected).length ? [[name, selected]] : [];
      }
      if (use === 'always' || (use === 'if trusted' && isTrusted)) return [[name, value]];
      leftOut[use].push(setting);
      return [];
    });
    return Object.fromEntries(entries);
  }

  const config = select(written, '', 'if trusted');
  const note = (settings: string[], words: string) => (settings.length ? [`${words}: ${settings.join(', ')}.`] : []);
  return {
    config,
    notes: [
      ...note(leftOut['if trusted'], 'These settings may start programs or call services, and are used only with --trust-config'),
      ...note(leftOut.never, 'These settings are not used, because the test gateway has its own'),
    ],
  };
}

export async function readConfig(file: string, isTrusted: boolean): Promise<RunConfig> {
  try {
    const written: unknown = JSON5.parse(decodeText(await readInput(file, LONGEST_TEXT)));
    if (!isFields(written)) throw new FileError('It is not an object of settings.');
    return settingsToUse(written, isTrusted);
  } catch (error) {
    throw new FileError(`its --config, ${file}: ${fileErrorOf(error).message}`);
  }
}
