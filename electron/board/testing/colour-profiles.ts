/** ICC profiles in the shape that phones write: version 4, three primaries and one parametric curve. */

const DISPLAY_P3 = [0.51512, 0.2412, -0.00105, 0.29198, 0.69225, 0.04189, 0.1571, 0.06657, 0.78407];
const D50 = [0.9642, 1, 0.8249];
const SRGB_CURVE = [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045];

function numbers(values: number[], scale = 1): Buffer {
  const bytes = Buffer.alloc(values.length * 4);
  for (const [index, value] of values.entries()) bytes.writeInt32BE(Math.round(value * scale), index * 4);
  return bytes;
}

const xyz = (values: number[]) => Buffer.concat([Buffer.from("XYZ \0\0\0\0"), numbers(values, 65536)]);

function table([g, a, b, c, d]: number[]): Buffer {
  const points = Buffer.alloc(1024 * 2);
  for (let index = 0; index < 1024; index++) {
    const level = index / 1023;
    points.writeUInt16BE(Math.round(65535 * (level >= d ? (a * level + b) ** g : c * level)), index * 2);
  }
  return Buffer.concat([Buffer.from("curv\0\0\0\0"), numbers([1024]), points]);
}

export function phoneProfile({ primaries = DISPLAY_P3, curve = SRGB_CURVE, hasTable = false } = {}): Buffer {
  const parametric = Buffer.concat([Buffer.from("para\0\0\0\0\0\x03\0\0"), numbers(curve, 65536)]);
  const tags = [
    ["wtpt", xyz(D50)] as const,
    ...[..."rgb"].flatMap((channel, index) => [
      [`${channel}XYZ`, xyz(primaries.slice(index * 3, index * 3 + 3))] as const,
      [`${channel}TRC`, hasTable ? table(curve) : parametric] as const,
    ]),
  ];
  let end = 132 + tags.length * 12;
  const index = tags.flatMap(([name, data]) => {
    end += data.length;
    return [Buffer.from(name), numbers([end - data.length, data.length])];
  });
  const header = Buffer.alloc(128);
  header.writeUInt32BE(end);
  header.write("\x04\0\0\0mntrRGB XYZ ", 8);
  header.write("acsp", 36);
  numbers(D50, 65536).copy(header, 68);
  return Buffer.concat([header, numbers([tags.length]), ...index, ...tags.map(([, data]) => data)]);
}

/** The same coded pixels, under this profile. */
export function withProfile(jpeg: Buffer, profile: Buffer): Buffer {
  const segment = Buffer.concat([Buffer.from("\xff\xe2\0\0ICC_PROFILE\0\x01\x01", "latin1"), profile]);
  segment.writeUInt16BE(segment.length - 2, 2);
  return Buffer.concat([jpeg.subarray(0, 2), segment, jpeg.subarray(2)]);
}
