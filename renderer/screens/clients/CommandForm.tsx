import { type ReactNode, useState } from 'react';
import { Checkbox, Form, TextField } from '../../ui/index.ts';

export interface CommandChoices {
  command: string;
  cwd?: string;
  timeout?: number;
  oneAtATime: boolean;
  against: string;
  allowTools: string[];
}

interface CommandFormProps {
  /** Passes the client through to a real server. */
  isPairing: boolean;
  running: boolean;
  onRun: (choices: CommandChoices) => void;
}

export function CommandForm({ isPairing, running, onRun }: CommandFormProps): ReactNode {
  const [command, setCommand] = useState('');
  const [cwd, setCwd] = useState('');
  const [seconds, setSeconds] = useState('');
  const [oneAtATime, setOneAtATime] = useState(false);
  const [against, setAgainst] = useState('');
  const [tools, setTools] = useState('');
  const run = (): void =>
    onRun({
      command,
      cwd: cwd.trim() || undefined,
      timeout: seconds ? Number(seconds) * 1000 : undefined,
      oneAtATime,
      against: against.trim(),
      allowTools: tools.split(/[\s,]+/).filter(Boolean),
    });
  return (
    <Form
      onSubmit={run}
      submitLabel={isPairing ? 'Test the pairing' : 'Test the client'}
      status={{ isPending: running, error: null }}
    >
      <TextField
        label="Command"
        mono
        required
        placeholder="python agent.py --server {url}"
        hint={`{url} becomes the server’s address, or {stdio} its command. It is run on this machine ${isPairing ? 'once' : 'once for each case'}.`}
        value={command}
        onChange={setCommand}
      />
      <div className="grid gap-3 sm:grid-cols-2">
        {isPairing && (
          <>
            <TextField
              label="Server"
              required
              hint="Its name in the register, or a URL."
              value={against}
              onChange={setAgainst}
            />
            <TextField
              label="Tools to let through"
              mono
              hint="Every other tool call is held back."
              value={tools}
              onChange={setTools}
            />
          </>
        )}
        <TextField label="Working folder" mono value={cwd} onChange={setCwd} />
        <TextField
          label="Seconds it may stay silent"
          type="number"
          min={1}
          max={3600}
          placeholder="20"
          value={seconds}
          onChange={setSeconds}
        />
      </div>
      {!isPairing && <Checkbox label="It cannot run twice at once" checked={oneAtATime} onChange={setOneAtATime} />}
    </Form>
  );
}
