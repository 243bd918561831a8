import { useEffect, useState } from "react";

/** An address for a picture that is not in the library, for as long as the component is mounted. */
export function usePictureUrl(picture?: { bytes: Uint8Array; mime: string }): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made =
      picture && URL.createObjectURL(new Blob([picture.bytes as BlobPart], { type: picture.mime }));
    setUrl(made);
    return made ? () => URL.revokeObjectURL(made) : undefined;
  }, [picture]);
  return url;
}
