const CLOCK = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' });

export const clock = (time: number, precise = false): string =>
  CLOCK.format(time) + (precise ? `.${String(Math.floor(time % 1000)).padStart(3, '0')}` : '');
