import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export const hasSmallDisks = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'tmpfs', tmpdir()]).status === 0;
if (!hasSmallDisks) console.warn('This system cannot mount a small disk, so the tests of a full disk are skipped.');

/** Puts the `data` folder of a host's processes on a real file system of 8 MB, which only they have mounted. */
export async function mountSmallDisk(host) {
  const mountPoint = join(host.folder, 'data');
  mkdirSync(mountPoint);
  const holder = spawn('unshare', [
    '-rm',
    'sh',
    '-c',
    'mount -t tmpfs -o size=8m tmpfs "$0" && echo && cat',
    mountPoint,
  ]);
  onTestFinished(() => holder.kill());
  await once(holder.stdout, 'data');
  host.prefix = ['nsenter', '-t', String(holder.pid), '-U', '-m', '--preserve-credentials', `--wdns=${host.folder}`];
  const data = `/proc/${holder.pid}/root${mountPoint}`;
  const filler = join(data, 'filler');
  return {
    /** The path by which this process reaches that folder. */
    data,
    fill(freeBytes) {
      const { bavail, bsize } = statfsSync(data);
      writeFileSync(filler, Buffer.alloc(bavail * bsize - freeBytes));
    },
    free: () => rmSync(filler),
  };
}
