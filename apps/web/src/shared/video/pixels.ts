import type { Shape } from './protocol';

/** Those that apps/web/engine/pixels.cpp takes. */
const FORMATS = /^(I4(20|22|44)A?(P1[02])?|NV12|(RGB|BGR)[AX])$/;

export interface Pixels {
  shape: Shape;
  bytes: Uint8Array;
}

/** Takes the pixels out of pictures. Each result is good until the next call. */
export class PixelCopier {
  private buffer = new Uint8Array();
  private context: OffscreenCanvasRenderingContext2D | undefined;

  async copy(frame: VideoFrame): Promise<Pixels> {
    const { format, visibleRect } = frame;
    const { width = 0, height = 0 } = visibleRect ?? {};
    if (!format || !FORMATS.test(format)) return this.draw(frame, width, height);
    const size = frame.allocationSize();
    if (this.buffer.length !== size) this.buffer = new Uint8Array(size);
    await frame.copyTo(this.buffer);
    return { shape: { format, width, height, fullRange: frame.colorSpace.fullRange ?? false }, bytes: this.buffer };
  }

  /** Slower, but for any picture. What is transparent comes out black. */
  draw(picture: CanvasImageSource, width: number, height: number): Pixels {
    if (this.context?.canvas.width !== width || this.context.canvas.height !== height) {
      this.context = contextOf(width, height);
    }
    const { context } = this;
    context.drawImage(picture, 0, 0, width, height);
    const bytes = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
    return { shape: { format: 'RGBA', width, height, fullRange: true }, bytes };
  }
}

export function contextOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { alpha: false, willReadFrequently: true });
  if (!context) throw new Error('the browser has no memory left for a picture');
  return context;
}
