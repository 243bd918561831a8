import { type ReactElement, useState } from "react";
import { BASE_NAME } from "../../shared/persona/variants.ts";
import { useDraft } from "../editor/draft-store.ts";
import { useChat } from "./chat-store.ts";
import { Comparison, type Side } from "./comparison.tsx";
import { VariantSelect } from "./variant-select.tsx";

interface ComparisonProps {
  id: string;
  onClose: () => void;
}

export function BoardComparison(props: ComparisonProps): ReactElement {
  const variant = useDraft((state) => state.variant);
  const sides = [
    { title: "With the board", variant, withBoard: true },
    { title: "Without the board", variant, withBoard: false },
  ];
  return <Comparison title="What does the board change?" sides={sides} {...props} />;
}

export function VariantComparison(props: ComparisonProps): ReactElement {
  const { whole, variant: onShow } = useDraft();
  const { withBoard } = useChat(props.id);
  const [pair, setPair] = useState([undefined, onShow ?? whole?.variants?.[0]?.id]);
  const sides = pair.map((id, index): Side => {
    const variant = whole?.variants?.find((each) => each.id === id);
    return {
      title: variant?.name ?? BASE_NAME,
      variant: variant?.id,
      withBoard,
      control: (
        <VariantSelect
          aria-label={index ? "Second variant" : "First variant"}
          value={variant?.id}
          // Taking the other side's variant swaps the two.
          onChange={(next) => setPair(pair.includes(next) ? pair.toReversed() : pair.with(index, next))}
        />
      ),
    };
  });
  return <Comparison title="Compare two variants" sides={sides} {...props} />;
}
