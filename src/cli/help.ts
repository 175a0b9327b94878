import { DEFAULT_RELEASE } from '../openclaw/releases.ts';

export const USUAL_LAST = 5;
export const USUAL_SINCE = '24h';

export const HELP = `Usage:
  rich-output run FILE              Show a file in a real gateway and page, and print the verdict. FILE is a reply as text,
                                    a widget's HTML, a JSON list of replies, or a capture
  rich-output run --tool NAME [--args JSON] -- COMMAND…
                                    Start that MCP server, call its tool, and judge its App
  rich-output dev …                 The same as run, but stay open and play again on each save
  rich-output check [PATH…]         Check the syntax of replies, payloads, messages or logs (default: standard input)
  rich-output inspect FILE          List the findings in a HAR file, a capture, a transcript, a trajectory or a raw-stream log
  rich-output inspect URL           Judge the latest turns of a running gateway; its token may be in OPENCLAW_GATEWAY_TOKEN
  rich-output export FILE           Print a capture of it to share, without chat text or secrets
  rich-output transcript DB [KEY]   List the sessions in OpenClaw’s SQLite store, or print one’s transcript
  rich-output open [URL]            Open a browser with the panel, on a Control UI or on a tour
  rich-output doctor                Check that the verdicts are right on your release of OpenClaw
  rich-output path chrome|firefox   Print the built extension's folder
  rich-output path plugin           Print the folder of the gateway plugin, which records each send to a channel

Options:
  --json                 Print the result as JSON; dev prints one line for each verdict
  --strict               check: fail on warnings too; inspect and run: fail unless every turn is ok
  --release VERSION      The OpenClaw version to use (default: the project’s, the one on PATH, or ${DEFAULT_RELEASE})
  --channel NAME         The channel that replies go to. run and dev can play on telegram and discord
  -h, --help             Print this help
  -v, --version          Print the version

For run and dev:
  --screenshot FILE.png  Save the reply as the reader sees it
  --theme dark|light     The page’s theme
  --width PX             The width of the conversation
  --watch PATH           dev: also play again when this file or folder changes; may be repeated
  --workspace DIR        Copy this folder as the agent’s workspace. [embed ref="ID"] is read from
                         DIR/../canvas/documents/ID/index.html, as in OpenClaw’s state folder
  --config FILE          Take the settings that bear on output from this file
  --trust-config         Let --config also start programs and call services
  --allow-tool NAME      Let the model call this tool too; may be repeated
  --headed               run: show the browser

For inspect:
  --log FILE             Take causes from this log of the gateway
  --last N               How many turns of a running gateway (default: ${USUAL_LAST})
  --all                  List the turns that are not ok, in every session of a running gateway
  --since TIME           How far back --all looks, such as 30m or 2h (default: ${USUAL_SINCE})

For export:
  --as-test              Print a Playwright spec that replays the turns
  --prose                Include chat text, documents and tool data

For check:
  --surface SURFACE      control-ui (default) or channel
  --markdown-images      The channel attaches Markdown images
  --allow-external       The gateway allows external embed URLs
  --examples             Check the code blocks and spans of Markdown as replies
  --ignore CODE          Leave out problems of this code; may be repeated
  --annotate             Add annotations for GitHub Actions (the default there)
  --fix                  Print the input with every offered fix made

Exit status: 0 with no error-level problem, 1 with one, 2 for unusable input.
`;
