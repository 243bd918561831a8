import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import ChatMarkdown from "./chat-markdown.tsx";

const inside = (text) =>
  renderToStaticMarkup(createElement(ChatMarkdown, { text })).replace(/<\/?div[^>]*>| dir="auto"|\n/g, "");

test.each([
  ["*waves* **Hi**\n{{user}}", "<p><em>waves</em> <strong>Hi</strong><br/>{{user}}</p>"],
  ["# Dusk\n- tea", "<p><strong>Dusk</strong></p><ul><li>tea</li></ul>"],
  ["* shivers *\nand *waves * twice", "<p><em>shivers</em><br/>and <em>waves</em> twice</p>"],
  ["*He waits.\n\nAnd waits.*", "<p><em>He waits.</em></p><p><em>And waits.</em></p>"],
  ["*笑う。*こんにちは", "<p><em>笑う。</em>こんにちは</p>"],
  ["Goodbye.\n---\n1987. A year.", "<p>Goodbye.</p><hr/><p>1987. A year.</p>"],
  [
    "* tea, *hot*\n\n2 * 3 * 4 `*a *`",
    "<ul><li>tea, <em>hot</em></li></ul><p>2 * 3 * 4 <code>*a *</code></p>",
  ],
  ["*nods* Yes.\n\nNo. *leaves*", "<p><em>nods</em> Yes.</p><p>No. <em>leaves</em></p>"],
  ["A <b>bold</b> move", "<p>A &lt;b&gt;bold&lt;/b&gt; move</p>"],
  ["<img src=x>", "&lt;img src=x&gt;"],
  ["![a cat](https://example.com/cat.png)", "<p>[Picture: a cat]</p>"],
  [
    "[home](https://example.com) <https://example.org>",
    "<p>home (https://example.com) https://example.org</p>",
  ],
])("%j", (text, html) => {
  expect(inside(text)).toBe(html);
});
