const isWarningOrError = ({ severity }) => severity !== 'info';
const WORKED = new Set(['delivered', 'shown']);

const itemOf = (turn, { kind, name }) =>
  kind === 'file'
    ? turn.attachments.find(({ source }) => source === name)
    : turn.embeds.find(({ preview }) => preview?.title === name);

function deserved(plan) {
  // A gateway that loses a reply's files does not say why, and the page never asks the proxy for them.
  const isOfFile = (code) => code.startsWith('delivery/') || plan.faults.some((fault) => fault.file && fault.code === code);
  const codes = plan.codes
    .filter((code) => !(plan.sandboxReopened && code === 'load/sandbox-unreachable'))
    .map((code) => (plan.mediaLost && isOfFile(code) ? 'delivery/failed' : code));
  return [...codes, ...(plan.historyFaultPassed ? [plan.historyFault.code] : [])];
}

/** What the real gateway and page did by themselves. They heal it at a reload, so it may also have gone. */
const possible = (plan) => [
  plan.doubledByPage && 'turn/doubled',
  plan.doubledByGateway && 'turn/doubled',
  plan.mediaLost && 'delivery/failed',
  // That gateway refuses its own page every picture that it has stored.
  plan.strayPictures && 'load/unauthorized',
  ...(plan.strayFaults ?? []),
];

const FIGURES = ['turns', 'faults', 'outcomes', 'unknown'];

export const sumOf = (tallies) =>
  Object.fromEntries(FIGURES.map((name) => [name, tallies.reduce((sum, tally) => sum + tally[name], 0)]));
export const describeFigures = (tally) => FIGURES.map((name) => `${tally[name]} ${name}`).join(', ');
export const hasFewUnknown = ({ unknown, outcomes }) => unknown <= Math.ceil(outcomes * 0.05);

/** Tallies what is said of some plans against what is true of them. */
export class Tally {
  turns = 0;
  outcomes = 0;
  unknown = 0;
  faults = 0;
  wrong = [];

  /** `hasGap`: events of the turn were withheld, so it may know less, but still says nothing false. */
  turn(plan, turn, hasGap) {
    const say = (what) => this.wrong.push(`${plan.marker} (${plan.story}): ${what}`);
    const loud = turn.problems.filter(isWarningOrError);
    const allowed = [...plan.codes, ...deserved(plan), ...possible(plan)];
    if (turn.sessionKey !== plan.sessionKey) say(`is listed in ${turn.sessionKey}`);
    for (const { code, message } of loud) if (!allowed.includes(code)) say(`false ${code}: ${message}`);
    for (const code of hasGap ? [] : deserved(plan))
      if (!turn.problems.some((found) => found.code === code || (plan.mediaLost && plan.codes.includes(found.code))))
        say(`missed ${code}`);
    for (const item of plan.items) {
      const { outcome } = itemOf(turn, item) ?? {};
      if (!hasGap) this.outcomes++;
      if (!hasGap && !outcome) say(`${item.name} is not listed`);
      if (!hasGap && outcome === 'unknown') this.unknown++;
      if (!outcome || outcome === 'unknown') continue;
      const works = plan.mediaLost ? (item.onPage ?? item.works) : item.works;
      if (WORKED.has(outcome) !== works) say(`${item.name} is “${outcome}”`);
      else if (item.onPage !== undefined && item.onPage !== works) say(`${item.name} is “${outcome}”, against the page`);
    }
    const isHealthy = !deserved(plan).length && !(plan.sandboxReopened && plan.codes.length);
    if (turn.status === 'ok' && deserved(plan).length && !(hasGap && plan.historyFaultPassed))
      say(`has a tick, and deserves ${deserved(plan)}`);
    const mayKnowLess = hasGap || plan.wasInterrupted || plan.items.some((item) => itemOf(turn, item)?.outcome === 'unknown');
    if (isHealthy && !loud.length && !mayKnowLess && turn.status !== 'ok') say(`is ${turn.status}: ${turn.doubts}`);
    const listed = turn.attachments.length + turn.embeds.length;
    const most = plan.items.length + (plan.strayPictures ?? 0);
    if (listed > most && !hasGap) say(`lists ${listed} files and embeds for ${most}`);
    if (!hasGap) this.turns++;
    if (!hasGap) this.faults += deserved(plan).length;
  }

  /** A row with no plan, such as the reply to a command, has to be quiet. */
  log(plans, turns, hasGap = () => false) {
    const planOf = ({ text }) => plans.filter(({ marker }) => text.includes(marker));
    for (const plan of plans) {
      const own = turns.filter((turn) => planOf(turn).includes(plan));
      const answers = plan.answeredAgain ? 2 : 1;
      if (own.length > answers || (!own.length && !hasGap(plan)))
        this.wrong.push(`${plan.marker} (${plan.story}) has ${own.length} rows`);
      if (own[0]) this.turn(plan, own[0], hasGap(plan));
    }
    for (const turn of turns) {
      const alarms = turn.problems.filter(isWarningOrError);
      if (planOf(turn).length > 1) this.wrong.push(`one row has two answers: ${turn.text}`);
      if (!planOf(turn).length && (alarms.length || !turn.text.trim()) && !plans.some(hasGap))
        this.wrong.push(`a row that nothing planned: ${JSON.stringify(turn)}`);
    }
    return this;
  }
}

/** What two readings of one turn have to agree on. */
const isOfOtherKind = ({ kind }) => !['text', 'tag', 'file', 'embed'].includes(kind);

export const gistOf = ({ status, attachments, embeds, outputs, problems }) => ({
  status,
  fates: [...attachments, ...embeds, ...outputs.filter(isOfOtherKind)].map(({ outcome }) => outcome).sort(),
  codes: problems.map(({ code }) => code).sort(),
});
