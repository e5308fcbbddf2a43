import type { Component, FeatureUse } from '../model/estate.ts';

export function isInUse({ state }: Component): boolean {
  return state !== 'gone' && state !== 'retired';
}

export function isServer({ kind }: Component): boolean {
  return kind === 'server' || kind === 'gateway';
}

export function isReliedOn({ context }: FeatureUse): boolean {
  return context !== 'test' && context !== 'example';
}
