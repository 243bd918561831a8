import type { ReactElement } from "react";
import Markdown, { type Components } from "react-markdown";
import remarkBreaks from "remark-breaks";
import styles from "./chat-markdown.module.css";
import { mendActions } from "./mend-actions.ts";

/** A reply's headings are no part of the window's outline. */
const Heading: Components["h1"] = ({ children }) => (
  <p dir="auto">
    <strong>{children}</strong>
  </p>
);

/** A model wrote this, so nothing in it loads or leads anywhere. The library shows HTML as text. */
const COMPONENTS: Components = {
  a: ({ children, href }) =>
    href && href !== children ? (
      <>
        {children} ({href})
      </>
    ) : (
      children
    ),
  img: ({ alt }) => `[${alt ? `Picture: ${alt}` : "Picture"}]`,
  p: ({ children }) => <p dir="auto">{children}</p>,
  ul: ({ children }) => <ul dir="auto">{children}</ul>,
  ol: ({ children, start }) => (
    <ol dir="auto" start={start}>
      {children}
    </ol>
  ),
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
};

export default function ChatMarkdown({ text }: { text: string }): ReactElement {
  return (
    <div className={styles.markdown}>
      <Markdown components={COMPONENTS} remarkPlugins={[remarkBreaks]}>
        {mendActions(text)}
      </Markdown>
    </div>
  );
}
