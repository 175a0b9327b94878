import { useLayoutEffect } from 'preact/hooks';
import { catalogue } from '../../problems/catalogue.ts';
import '../styles/base.css';
import '../styles/options.css';

/** The page that a finding's code links to: what holds for every problem of that code. */
export function ProblemCodes() {
  useLayoutEffect(() => document.getElementById(location.hash.slice(1))?.scrollIntoView(), []);
  return (
    <main class="options">
      <h1>Problem codes</h1>
      {Object.entries(catalogue).map(([code, { severity, title, why, advice }]) => (
        <section key={code} id={code}>
          <h2>{title}</h2>
          <p class="faint">
            <code>{code}</code> · usually {severity === 'info' ? 'a note' : severity === 'error' ? 'an error' : 'a warning'}
          </p>
          <p>
            {why} {advice}
          </p>
        </section>
      ))}
    </main>
  );
}
