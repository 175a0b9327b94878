import fs from 'node:fs';

export default {
  id: 'probe',
  name: 'Probe',
  register(api) {
    api.registerImageGenerationProvider({
      id: 'painter',
      capabilities: { generate: {}, edit: { enabled: false } },
      async generateImage({ prompt }) {
        await new Promise((resolve) => setTimeout(resolve, 2500));
        if (prompt.includes('forbidden')) throw new Error('The prompt was refused by the safety filter.');
        return {
          images: [
            { buffer: fs.readFileSync(`${api.runtime.state.resolveStateDir()}/workspace/out/chart.png`), mimeType: 'image/png' },
          ],
        };
      },
    });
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
