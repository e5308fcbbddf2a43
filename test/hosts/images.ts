import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { Header, Pax } from 'tar';
import { folderWith } from '../support/files.ts';

function bytesOf(content) {
  return Buffer.from(typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content));
}

/** A value of `{ link }` or `{ symlink }` makes a link. */
export function tarOf(files) {
  const entries = Object.entries(files).flatMap(([path, content]) => {
    const linkpath = content.symlink ?? (typeof content === 'object' ? content.link : undefined);
    const body = linkpath ? Buffer.alloc(0) : bytesOf(content);
    const type = content.symlink ? 'SymbolicLink' : linkpath ? 'Link' : 'File';
    const header = new Header({ path, linkpath, type, size: body.length, mode: 0o755, mtime: new Date(0) });
    const extended = header.encode() ? [new Pax({ path, linkpath }).encode()] : [];
    return [...extended, header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...entries, Buffer.alloc(1024)]);
}

export function dockerSave(layers, tag = 'team/quotes:1.4') {
  const files = Object.fromEntries(layers.map((layer, at) => [`${at}/layer.tar`, tarOf(layer)]).reverse());
  return tarOf({ ...files, 'manifest.json': [{ RepoTags: [tag], Layers: Object.keys(files).reverse() }] });
}

export function ociArchive(layers, compress = gzipSync) {
  const blobs = {};
  const blob = (content, fields) => {
    const digest = createHash('sha256').update(bytesOf(content)).digest('hex');
    blobs[`blobs/sha256/${digest}`] = content;
    return { digest: `sha256:${digest}`, ...fields };
  };
  const mediaType = 'application/vnd.oci.image.layer.v1.tar+gzip';
  const image = blob({ layers: layers.map((layer) => blob(compress(tarOf(layer)), { mediaType })) });
  const attestation = blob({ layers: [blob({ predicate: {} })] }, { platform: { os: 'unknown' } });
  const annotations = { 'io.containerd.image.name': 'docker.io/team/quotes:1.4' };
  const index = { manifests: [blob({ manifests: [attestation, image] }, { annotations })] };
  return tarOf({ 'oci-layout': {}, 'index.json': index, ...blobs });
}

export function jarOf(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, bytesOf(content)])));
}

export function mavenJar(group, artifact, version, files = {}) {
  const properties = `artifactId=${artifact}\r\ngroupId=${group}\r\nversion=${version}\r\n`;
  return jarOf({ [`META-INF/maven/${group}/${artifact}/pom.properties`]: properties, ...files });
}

/** The parts of a Go program that are read: an ELF mark, and the list of modules as Go's linker writes it. */
export function goProgram(...rows) {
  const list = ['path\texample.com/ledger', 'mod\texample.com/ledger\t(devel)\t', ...rows, ''].join('\n');
  return Buffer.concat([
    Buffer.from('\x7fELF'),
    Buffer.alloc(600_000),
    Buffer.from('3077af0c9274080241e1c107e6d618e6', 'hex'),
    Buffer.from(list),
    Buffer.from('f932433186182072008242104116d8f2', 'hex'),
  ]);
}

export function fileWith(name, content) {
  return join(folderWith({ [name]: content }), name);
}

export function sdkRows({ units, sdks }) {
  const nameOf = (id) => units.find((unit) => unit.id === id).name;
  return sdks
    .map((sdk) => `${nameOf(sdk.unit)}: ${sdk.package} ${sdk.version}${sdk.direct ? '' : ' (indirect)'}`)
    .sort();
}
