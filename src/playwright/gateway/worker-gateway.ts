import { TEST_CHANNELS } from '../../openclaw/test-channels.ts';
import { type Gateway, type GatewayOptions, startGateway } from './gateway.ts';

/** A worker's one gateway. It is started again only for a test that wants other settings. */
export class WorkerGateway {
  #running?: { settings: string; gateway: Gateway };

  async with(options: GatewayOptions): Promise<Gateway> {
    const { release, config, env, workspace } = options;
    const settings = JSON.stringify([release, config, env, workspace, TEST_CHANNELS.filter((name) => options[name])]);
    if (this.#running?.settings !== settings) {
      await this.stop();
      this.#running = { settings, gateway: await startGateway(options) };
    }
    return this.#running.gateway;
  }

  async stop(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    await running?.gateway.stop();
  }
}
