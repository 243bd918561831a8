export function ExportButton(): null {
  return null;
}
