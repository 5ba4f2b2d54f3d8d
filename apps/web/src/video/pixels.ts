import type { Shape } from './protocol';

/** Those that apps/web/engine/pixels.cpp takes. */
const FORMATS = new Set(['I420', 'I420A', 'I422', 'I444', 'NV12', 'RGBA', 'RGBX', 'BGRA', 'BGRX']);

export interface Pixels {
  shape: Shape;
  bytes: Uint8Array;
}

/** Takes the pixels out of pictures. Each result is good until the next call. */
export class PixelCopier {
  private buffer = new Uint8Array();
  private context: OffscreenCanvasRenderingContext2D | undefined;

  /** `rotation` is clockwise, in degrees. */
  async copy(frame: VideoFrame, rotation = 0): Promise<Pixels> {
    const { format, visibleRect } = frame;
    const { width = 0, height = 0 } = visibleRect ?? {};
    if (rotation !== 0 || !format || !FORMATS.has(format)) return this.draw(frame, width, height, rotation);
    const size = frame.allocationSize();
    if (this.buffer.length !== size) this.buffer = new Uint8Array(size);
    await frame.copyTo(this.buffer);
    return { shape: { format, width, height, fullRange: frame.colorSpace.fullRange ?? false }, bytes: this.buffer };
  }

  /** Slower, but for any picture. What is transparent comes out black. */
  draw(picture: CanvasImageSource, across: number, down: number, rotation = 0): Pixels {
    const [width, height] = rotation % 180 === 0 ? [across, down] : [down, across];
    if (this.context?.canvas.width !== width || this.context.canvas.height !== height) {
      this.context = contextOf(width, height);
    }
    const { context } = this;
    context.setTransform(new DOMMatrix().translate(width / 2, height / 2).rotate(rotation));
    context.drawImage(picture, -across / 2, -down / 2, across, down);
    const bytes = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
    return { shape: { format: 'RGBA', width, height, fullRange: true }, bytes };
  }
}

export function contextOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { alpha: false, willReadFrequently: true });
  if (!context) throw new Error('the browser has no memory left for a picture');
  return context;
}
