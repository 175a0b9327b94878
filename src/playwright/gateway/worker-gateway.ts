import { type Gateway, type GatewayOptions, startGateway } from './gateway.ts';

/** A worker's one gateway. It is started again only for a test that wants other settings. */
export class WorkerGateway {
  #running?: { settings: string; gateway: Gateway };

  async with({ release, config, env, workspace, telegram = false }: GatewayOptions): Promise<Gateway> {
    const settings = JSON.stringify([release, config, env, workspace, telegram]);
    if (this.#running?.settings !== settings) {
      await this.stop();
      this.#running = { settings, gateway: await startGateway({ release, config, env, workspace, telegram }) };
    }
    return this.#running.gateway;
  }

  async stop(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    await running?.gateway.stop();
  }
}
