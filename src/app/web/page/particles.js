// Korean particles, whose form depends on the last sound of the word before them.

/** By the form after a consonant, that after a vowel. */
const AFTER_VOWEL = { 이: "가", 을: "를", 은: "는", 과: "와", 으로: "로" };
/** The last syllable of how digits, letters and signs are read out. Any other ends in a vowel. */
// prettier-ignore
const READINGS = { 0: "영", 1: "일", 3: "삼", 6: "육", 7: "칠", 8: "팔", L: "엘", M: "엠", N: "엔", R: "알" };
const FIRST_SYLLABLE = 0xac00;
/** A syllable ends in one of 28 ways. The first is with a vowel, and this one with ㄹ. */
const RIEUL = 8;

/**
 * @param {string} word
 * @param {string} particle its form after a consonant
 * @returns {string}
 */
export function withParticle(word, particle) {
  // A check's sign and a bracket are not read out.
  const last = word
    .replace(/[+#)]+$/, "")
    .slice(-1)
    .toUpperCase();
  const syllable = /** @type {Record<string, string>} */ (READINGS)[last] ?? last;
  const ending = /[가-힣]/.test(syllable) ? (syllable.charCodeAt(0) - FIRST_SYLLABLE) % 28 : 0;
  const isOpen = ending === 0 || (ending === RIEUL && particle === "으로");
  return word + (isOpen ? /** @type {Record<string, string>} */ (AFTER_VOWEL)[particle] : particle);
}
