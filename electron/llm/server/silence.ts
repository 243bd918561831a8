export interface SilenceWatch {
  /** Aborts when the server has been silent for too long, or the caller stops. */
  signal: AbortSignal;
  hasRunOut(): boolean;
  /** Any byte is a sign of life, a keep-alive comment or a ping too. */
  heard(): void;
  end(): void;
}

export function watchSilence(seconds: number, stop?: AbortSignal): SilenceWatch {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), seconds * 1000);
  return {
    signal: stop ? AbortSignal.any([stop, silence.signal]) : silence.signal,
    hasRunOut: () => silence.signal.aborted,
    heard: () => void timer.refresh(),
    end: () => clearTimeout(timer),
  };
}
