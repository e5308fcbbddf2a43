import type { ProbeReport } from './probe.ts';
import type { ScanReport } from './scan.ts';
import type { ClientTestReport, PairingTestReport, VerifyReport } from './trial.ts';
import type { Instant } from './vocabulary.ts';
import type { Exchange } from './wire.ts';

/** A scan, with what is remembered from the one before. */
export interface StoredScan extends ScanReport {
  /** For each file that could not be read this time, when the facts kept from it were last seen. */
  keptFrom: Record<string, Instant>;
  /** For each unit or host application that has changed in a way that decides an era, when it last did. */
  changedAt: Record<string, Instant>;
  /** Kept so that two set-ups of one program stay who they are as others come and go. */
  setups?: Setup[];
}

/** A program or address under one name in a host's config, and when that name was first seen. */
export interface Setup {
  alias: string;
  name: string;
  key: string;
  machine: string | null;
  since: Instant;
}

/**
 * Failed attempts are kinds of their own, so that they never replace what was last known.
 * The place of a scan is its source's key; of a probe or plan, its endpoint's key; of a client test, its aliases.
 */
export interface ObservationBodies {
  scan: StoredScan;
  /** When a scan that came as a snapshot was taken. It is apart so that an unchanged scan adds no copy. */
  snapshot: { takenAt: Instant };
  'scan-gap': { reason: string };
  probe: ProbeReport;
  'probe-gap': ProbeReport;
  verify: VerifyReport;
  'client-test': ClientTestReport;
  'pairing-test': PairingTestReport;
}
export type ObservationKind = keyof ObservationBodies;

export type Observation<Kind extends ObservationKind = ObservationKind> = {
  [Each in Kind]: { kind: Each; place: string; body: ObservationBodies[Each] };
}[Kind];

export type NewObservation = Observation & { exchanges?: Exchange[] };

/** The newest observation of one kind at one place. */
export type Seen<Kind extends ObservationKind = ObservationKind> = Observation<Kind> & {
  id: number;
  /** When the place was first, and last, found to be exactly so. */
  firstAt: Instant;
  lastAt: Instant;
  /** It replaced a different observation. */
  changed: boolean;
  /** The run that last found it so. Orders two sightings made in the same instant. */
  run: number;
};
