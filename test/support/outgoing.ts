/** A notice whose `results` lists what the outbox has reported to it. */
export function notice(content, fields = {}) {
  const results = [];
  const onDone = (result) => results.push(result);
  return { kind: 'notice', view: () => ({ content }), isWanted: () => true, onDone, results, ...fields };
}

export function answer(userId, content, fields = {}) {
  return { kind: 'answer', userId, view: () => ({ to: userId, content }), isWanted: () => true, ...fields };
}

/** An answer group whose overflow line reads like "3 more". */
export function group(collapses) {
  return { key: collapses, collapses, view: (count) => ({ content: `${count} more` }), isWanted: () => true };
}
