export function TransferLayer(): null {
  return null;
}
