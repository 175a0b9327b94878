export interface Showing {
  html: string;
  policy: string;
  scripts: boolean;
  title: string;
}

/** Runs first inside the document, and passes on what its console would show. */
function reportTrouble(): void {
  const tell = (trouble: string) => parent.postMessage({ trouble }, '*');
  addEventListener('error', (event) => event.message && tell(`Script error: ${event.message}`));
  addEventListener('unhandledrejection', (event) => tell(`Unhandled rejection: ${String(event.reason)}`));
  addEventListener('securitypolicyviolation', (event) =>
    tell(`Blocked by the widget policy (${event.effectiveDirective}): ${event.blockedURI}`),
  );
}

/**
 * The script of preview.html, which the panel frames with no origin and no rights. It shows one document in a
 * frame of its own, which inherits the policy and cannot navigate out of it.
 */
export function hostDocument(): void {
  if (window.origin !== 'null') return;
  let frame: HTMLIFrameElement | undefined;
  addEventListener('message', ({ source, data }) => {
    if (frame) {
      if (source === frame.contentWindow && typeof data?.trouble === 'string')
        parent.postMessage({ trouble: data.trouble.slice(0, 500) }, '*');
    } else if (source === parent) {
      const { html, policy, scripts, title } = data as Showing;
      document.head.append(
        Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content: policy }),
      );
      frame = document.createElement('iframe');
      frame.title = title;
      frame.setAttribute('sandbox', scripts ? 'allow-scripts' : '');
      frame.srcdoc = (scripts ? `<script>(${reportTrouble})()</script>` : '') + html;
      document.body.append(frame);
    }
  });
}
