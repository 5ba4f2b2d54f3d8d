// A camera, a capture card or a shared window, and why one cannot be had.

export type Source = { camera: string } | 'window';

// Of the device's own modes, the nearest to this: the reader needs no more. Left to resize, a browser would crop a
// picture of another shape to fit.
const PICTURE = {
  width: { ideal: 1280 },
  height: { ideal: 720 },
  frameRate: { ideal: 30 },
  resizeMode: { exact: 'none' },
};
const WINDOW = { width: { max: 1920 }, height: { max: 1080 }, frameRate: { ideal: 30 } };
const BUFFERED_FRAMES = 30;

const FAULTS: Record<string, string> = {
  NotAllowedError: 'The page was not allowed to use the camera. Allow it beside the address bar, and try again.',
  NotFoundError: 'No camera or capture card was found. Plug one in, or share a window.',
  OverconstrainedError: 'That camera or capture card is no longer there.',
  NotReadableError:
    'The camera or capture card could not be opened. If OBS has it, choose the OBS Virtual Camera, or share a window.',
};

declare class MediaStreamTrackProcessor {
  constructor(options: { track: MediaStreamTrack; maxBufferSize: number });
  readonly readable: ReadableStream<VideoFrame>;
}

/** Empty where Live works. */
export function whyNoCapture(): string {
  if (!isSecureContext) return 'A browser lends a camera only to a page on disk or at an https address.';
  return 'MediaStreamTrackProcessor' in window ? '' : 'Live needs Chrome, Edge or another browser made from Chromium.';
}

/** A camera without an id is the one that the browser prefers. */
export async function capture(source: Source): Promise<MediaStream> {
  const { mediaDevices } = navigator;
  try {
    if (source === 'window') return await mediaDevices.getDisplayMedia({ video: WINDOW });
    const device = source.camera ? { deviceId: { exact: source.camera } } : {};
    return await mediaDevices.getUserMedia({ video: { ...PICTURE, ...device } });
  } catch (cause) {
    const { name, message } = cause as Error;
    if (source !== 'window') throw new Error(FAULTS[name] ?? `The camera could not be opened: ${message}`, { cause });
    throw new Error(`No window was shared${name === 'NotAllowedError' ? '.' : `: ${message}`}`, { cause });
  }
}

/** Those that have a name, which they get once the page has been allowed one. */
export async function cameras(): Promise<MediaDeviceInfo[]> {
  return (await navigator.mediaDevices.enumerateDevices()).filter(({ kind, label }) => kind === 'videoinput' && label);
}

/** Unlike those of a `<video>`, these keep coming while the page is out of sight. */
export function framesOf(track: MediaStreamTrack): ReadableStream<VideoFrame> {
  return new MediaStreamTrackProcessor({ track, maxBufferSize: BUFFERED_FRAMES }).readable;
}
