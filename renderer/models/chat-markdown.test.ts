import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import ChatMarkdown from "./chat-markdown.tsx";

const inside = (text) =>
  renderToStaticMarkup(createElement(ChatMarkdown, { text })).replace(/<\/?div[^>]*>| dir="auto"|\n/g, "");

test.each([
  ["*waves* **Hi**\n{{user}}", "<p><em>waves</em> <strong>Hi</strong><br/>{{user}}</p>"],
  ["# Dusk\n- tea", "<p><strong>Dusk</strong></p><ul><li>tea</li></ul>"],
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
