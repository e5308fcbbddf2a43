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

/** A gateway known only from its config has nothing to probe or roll out. */
export function isServing(component: Component): boolean {
  const { kind, endpoints } = component;
  return isInUse(component) && (kind === 'server' || (kind === 'gateway' && endpoints.length > 0));
}
