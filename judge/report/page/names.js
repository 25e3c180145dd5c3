// Searching for names, and putting them in order.

/**
 * Letters that Unicode does not take apart into a plain letter and an accent.
 * @type {Record<string, string>}
 */
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" };

/**
 * The words of a text, without capitals or accents.
 * @type {(text: string) => string[]}
 */
function plainWords(text) {
  const letters = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return letters.replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * What a search box asks for. A word in capitals that is a verdict asks for that verdict. Every other word
 * must be somewhere in the name, whatever the accents and separators.
 * @type {(query: string) => (name: string, verdicts: string[]) => boolean}
 */
function searchFor(query) {
  const typed = query.split(/\s+/);
  const wanted = typed.filter((word) => Object.hasOwn(VERDICTS, word));
  const words = plainWords(typed.filter((word) => !wanted.includes(word)).join(" "));
  return (name, verdicts) => {
    if (wanted.length > 0 && !wanted.some((verdict) => verdicts.includes(verdict))) return false;
    const joined = words.length > 0 ? plainWords(name).join("") : "";
    return words.every((word) => joined.includes(word));
  };
}

const COLLATOR = new Intl.Collator(undefined, { numeric: true });

/**
 * Numbers count by their value and all separators alike, and a file's extension comes last.
 * @type {(name: string) => string}
 */
const sortingName = (name) => name.replace(/\.[a-z][a-z0-9+]*$/i, "").replace(/[\s_./-]+/g, " ").trim();

/** @type {(a: string, b: string) => number} */
const compareNames = (a, b) => COLLATOR.compare(sortingName(a), sortingName(b)) || COLLATOR.compare(a, b);
