import { connect } from 'node:net';

// What a client starts as its stdio server: it joins its own stdin and stdout to a running client test.
const [port, key = ''] = process.argv.slice(2);
const socket = connect({ port: Number(port), host: '127.0.0.1', noDelay: true });
socket.write(key);
process.stdin.pipe(socket).pipe(process.stdout);
socket.on('error', () => {
  process.stderr.write('The client test that this entry belongs to is not running.\n');
  process.exitCode = 1;
});
socket.on('close', () => process.stdin.destroy());
