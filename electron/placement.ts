import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, type Rectangle, screen } from 'electron';

type Placement = Partial<Rectangle> & { maximized?: boolean };

const usual: Placement = { width: 1366, height: 860 };
const placementFile = (): string => join(app.getPath('userData'), 'window.json');

/** Where the window was last, unless that was on a monitor which is no longer there. */
export function savedPlacement(): Placement {
  try {
    const { x, y, width, height, maximized } = JSON.parse(readFileSync(placementFile(), 'utf8'));
    const area = screen.getDisplayMatching({ x, y, width, height }).workArea;
    const isVisible = x < area.x + area.width && x + width > area.x && y < area.y + area.height && y + height > area.y;
    return isVisible ? { x, y, width, height, maximized } : usual;
  } catch {
    return usual;
  }
}

export function rememberPlacement(window: BrowserWindow): void {
  window.on('close', () => {
    try {
      writeFileSync(placementFile(), JSON.stringify({ ...window.getNormalBounds(), maximized: window.isMaximized() }));
    } catch {
      // Not worth keeping the window open for.
    }
  });
}
