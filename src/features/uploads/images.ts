import { createRequire } from 'node:module';
import pLimit from 'p-limit';
import type SharpModule from 'sharp';
import { BadInputError } from '../../platform/values/errors';
import type { StoredImage } from './file-types';

const MAX_PIXELS = 20_000_000;
const MAX_SIDE = 10_000;
/** About 360 dots to the inch where a logo is printed. */
const STORED_SIZE = { width: 900, height: 300 };
/** Every kept PDF holds a copy. A photograph is larger than this as a PNG, and loses little as a JPEG. */
const LARGEST_PNG_BYTES = 65_536;
const DECODING_SECONDS = 10;

/** Decoding can take 8 bytes for each pixel, outside the heap. */
const oneAtATime = pLimit(1);

/**
 * Decodes the whole image, and writes it anew: upright, small, in sRGB on white, and with no metadata. So a printer or
 * a mail reader never meets the caller's bytes, and PDF/A never meets CMYK.
 */
export async function prepareImage(bytes: Buffer): Promise<StoredImage> {
  const sharp = loadSharp();
  const image = sharp(bytes, { autoOrient: true, failOn: 'warning', limitInputPixels: false });

  const { width, height } = await image.metadata().catch(refuseAsDamaged);
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE) {
    throw new BadInputError(
      `The image has ${width} × ${height} pixels. It may have ${MAX_PIXELS / 1e6} million, and ${MAX_SIDE} on a side.`,
    );
  }
  const { data, info } = await oneAtATime(() =>
    image
      .flatten({ background: 'white' })
      .resize({ ...STORED_SIZE, fit: 'inside', withoutEnlargement: true })
      .toColourspace('srgb')
      .timeout({ seconds: DECODING_SECONDS })
      .raw()
      .toBuffer({ resolveWithObject: true }),
  ).catch(refuseAsDamaged);
  const size = { width: info.width, height: info.height };
  return { ...size, ...(await encode(sharp(data, { raw: { ...size, channels: info.channels } }))) };
}

/** On first use, because most processes never need its memory. */
export function loadSharp(): typeof SharpModule {
  const sharp = createRequire(__filename)('sharp') as typeof SharpModule;
  sharp.cache(false);
  return sharp;
}

async function encode(pixels: SharpModule.Sharp): Promise<Pick<StoredImage, 'mediaType' | 'content'>> {
  const png = await pixels.clone().png({ compressionLevel: 9 }).toBuffer();
  if (png.length <= LARGEST_PNG_BYTES) return { mediaType: 'image/png', content: png };
  const jpeg = await pixels.jpeg({ quality: 90, chromaSubsampling: '4:4:4' }).toBuffer();
  return { mediaType: 'image/jpeg', content: jpeg };
}

function refuseAsDamaged(cause: unknown): never {
  throw new BadInputError('The image is damaged or incomplete. Export it again, as PNG or JPEG.', { cause });
}
