import type { Source } from '../../../model/scan.ts';

interface SourceKind {
  label: string;
  about: string;
  /** Left out where there is nothing to type. */
  input?: { label: string; placeholder: string; path?: 'folder' | 'file' };
}

export const sourceKinds: Record<Source['kind'], SourceKind> = {
  folder: {
    label: 'Folder',
    about: 'One repository, or a folder of many checkouts.',
    input: { label: 'Folder', placeholder: '~/code/payments', path: 'folder' },
  },
  git: {
    label: 'Git repository',
    about: 'A shallow copy is fetched with your own git and its credentials.',
    input: { label: 'Git URL', placeholder: 'https://git.example.com/payments/api.git' },
  },
  'this-machine': {
    label: 'This machine',
    about: 'The host applications that are installed for you here, and their configs.',
  },
  home: {
    label: 'Home folder',
    about: "The host configs in another user's home folder, or in a copy of one.",
    input: { label: 'Home folder', placeholder: '/mnt/laptop/Users/name', path: 'folder' },
  },
  ssh: {
    label: 'SSH host',
    about: 'Read through your own ssh and its config. Nothing is installed or written there.',
    input: { label: 'Host', placeholder: 'user@build-01' },
  },
  image: {
    label: 'Container image',
    about: 'An archive from "docker save", or an OCI archive. It is read, and never run.',
    input: { label: 'Image file', placeholder: '~/images/quotes.tar', path: 'file' },
  },
  sbom: {
    label: 'SBOM',
    about: 'A CycloneDX or SPDX file that another tool made.',
    input: { label: 'SBOM file', placeholder: '~/sboms/quotes.cdx.json', path: 'file' },
  },
};

export function isSourceKind(text: string): text is Source['kind'] {
  return Object.hasOwn(sourceKinds, text);
}
