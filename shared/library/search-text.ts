/** Letters that Unicode does not decompose, and the plain ones that people type for them. */
const PLAIN_FORMS: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ς: "σ",
  "’": "'",
  "‘": "'",
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_FORMS).join("")}]`, "g");
/** Accents, and Hebrew and Arabic vowel signs. Kana voicing and Indic vowels change the word, so they stay. */
const OPTIONAL_MARK = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0640|\u0670/g;
const KATAKANA = /[\u30a1-\u30f6]/g;
const KATAKANA_TO_HIRAGANA = -0x60;

/** Text as search compares it: blind to case, accents, character width and the kind of kana. */
export function foldText(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(OPTIONAL_MARK, "")
    .normalize("NFC")
    .replace(SPECIAL_LETTER, (letter) => PLAIN_FORMS[letter] ?? letter)
    .replace(KATAKANA, (kana) => String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA));
}

/** The words and "quoted phrases" that must all occur. They match inside words, as CJK has no spaces. */
export function searchTerms(search: string): string[] {
  return [...foldText(search).matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
}
