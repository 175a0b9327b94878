/** Replies of which the gateway makes a real call of `read`. */
export const CALLS_AS_TEXT = [
  '[tool:read] {"path":"AGENTS.md"}',
  '[read]\n{"path":"AGENTS.md"}\n[END_TOOL_REQUEST]',
  '<function=read><parameter=path>AGENTS.md</parameter></function>',
  'commentary to=read code {"path":"AGENTS.md"}',
  '<think>First.</think>[tool:read] {"path":"AGENTS.md"}',
  '[tool:re<think></think>ad] {"path":"AGENTS.md"}',
];
