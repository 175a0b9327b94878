import { render } from 'preact';
import { ProblemCodes } from '../../src/ui/options/problem-codes.tsx';

render(<ProblemCodes />, document.body);
