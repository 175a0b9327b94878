/** The requests worth watching, told without parsing: the tap runs on every loopback page, and has to stay small. */
export const GATEWAY_ROUTE = /\/control-ui-config\.json|\/__openclaw__\/(?:assistant-media|canvas\/)|\/api\/chat\/media\//;

/** Those whose response body is read. */
export const ROUTE_WITH_BODY = /\/control-ui-config\.json|[?&]meta=/;
