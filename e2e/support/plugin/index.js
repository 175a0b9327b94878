export default {
  id: 'probe',
  name: 'Probe',
  register(api) {
    api.registerTool({
      name: 'give',
      description: 'Returns `result`, or throws `fail`.',
      parameters: { type: 'object', additionalProperties: true, properties: {} },
      async execute(_id, { result, fail }) {
        if (fail) throw new Error(fail);
        return { content: [{ type: 'text', text: 'Ready.' }], ...result };
      },
    });
  },
};
