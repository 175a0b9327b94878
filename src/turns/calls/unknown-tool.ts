import { isOwnTool } from '../../openclaw/tools.ts';
import type { Claim } from '../receipts/finding.ts';
import { askForLog } from '../receipts/log-advice.ts';
import type { ObservedTurn } from '../receipts/observed-turn.ts';

/** The gateway logs a server's failure each time that it tries, so an older line may be of one that has been fixed. */
const RETRIED_WITHIN = 5 * 60_000;

/** The gateway says only that a tool was not found, which has several causes. */
export function causeOfUnknownTool(name: string, turn: ObservedTurn): Pick<Claim, 'advice' | 'logLine' | 'questions'> {
  if (name === 'tool_call')
    return { advice: 'Have the model call the tool by its own name, since tools.toolSearch offers no tool_call here.' };
  if (isOwnTool(name)) return { advice: `Add "${name}" to tools.alsoAllow, or have the model call it through tool_call.` };
  const { record } = turn;
  const questions = askForLog(turn);
  const [server, tool] = name.split('__');
  if (tool) {
    const since = (record.promptedAt ?? record.time) - RETRIED_WITHIN;
    const logLine = turn
      .log()
      .before('server-failed', record)
      .find(({ subject, time }) => subject === server && time >= since);
    if (logLine)
      return { logLine, advice: `Fix mcp.servers.${server}, which did not start: run its command by hand to see why.` };
    return { questions, advice: `Check that mcp.servers.${server} is there and starts, and that it lists a tool “${tool}”.` };
  }
  const undeclared = turn.log().before('tools-undeclared', record);
  const named = undeclared.find(({ words }) => words.split(/[\s,]+/).includes(name));
  const declare = (plugin: string) =>
    `list "${name}" under contracts.tools in the openclaw.plugin.json of ${plugin}, and restart the gateway`;
  if (named) return { logLine: named, advice: `To register it, ${declare(`the plugin ${named.subject}`)}.` };
  const asServers = `call it as <server>__${name}`;
  const silent = undeclared.find(({ words }) => !words.includes(':'));
  if (silent)
    return {
      logLine: silent,
      advice: `If the plugin ${silent.subject} has this tool, ${declare('that plugin')}; if an MCP server has it, ${asServers}.`,
    };
  return {
    questions,
    advice: `If an MCP server has this tool, ${asServers}; if a plugin has it, list it in contracts.tools and tools.alsoAllow.`,
  };
}
