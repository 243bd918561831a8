export function HistoryButton(): null {
  return null;
}
