import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { messageOf } from "../../shared/studio-error.ts";
import { Button } from "./button.tsx";
import { EmptyState } from "./empty-state.tsx";

/** Keeps a fault in one pane from blanking the window. Drafts live outside React, so they are unharmed. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    const retry = <Button onClick={() => this.setState({ message: undefined })}>Try again</Button>;
    return (
      <EmptyState icon={CircleAlert} title="This part of the window could not be shown" actions={retry}>
        {this.state.message}
      </EmptyState>
    );
  }
}
