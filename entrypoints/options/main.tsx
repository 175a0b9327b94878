import { render } from 'preact';
import { Options } from '../../src/ui/options/options.tsx';

render(<Options query={new URLSearchParams(location.search)} />, document.body);
