// Loaded into a gateway, so that a name under .test leads to loopback and no name is looked up anywhere.
import dns from 'node:dns';
import { syncBuiltinESMExports } from 'node:module';

for (const holder of [dns, dns.promises]) {
  const { lookup } = holder;
  holder.lookup = (name, ...rest) => lookup(name.endsWith('.test') ? '127.0.0.1' : name, ...rest);
}
syncBuiltinESMExports();
