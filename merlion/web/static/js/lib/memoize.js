const ANSWERS_KEPT = 200;

/**
 * Keep a function's latest answers, since each drawing asks the same questions again.
 * @template {unknown[]} Args
 * @template Answer
 * @param {(...args: Args) => Answer} work Its answer must depend only on its arguments, as JSON.
 * @returns {(...args: Args) => Answer}
 */
export function memoize(work) {
  /** @type {Map<string, Answer>} */
  const answers = new Map();
  return (...args) => {
    const question = JSON.stringify(args);
    if (answers.size > ANSWERS_KEPT) answers.clear();
    if (!answers.has(question)) answers.set(question, work(...args));
    return /** @type {Answer} */ (answers.get(question));
  };
}
