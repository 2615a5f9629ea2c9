// The menu's settings, which are kept over a reload.
import { getSettings } from 'traceur';
import { element, reasonOf, setText, spaced, tell } from './dom.js';

const STORAGE_KEY = 'traceur-playground';
const MAIN = ['run_speed', 'sprint_speed', 'acceleration', 'jump_height', 'gravity', 'step_height'].map((name) => `controller.${name}`);

interface Row {
  key: string;
  help: string;
  unit: string;
  preset: number;
  /** With neither, it is a switch. */
  low?: number;
  high?: number;
}

const OWN: Row[] = [
  { key: 'look_speed', help: 'How fast the view turns', unit: '×', preset: 1, low: 0.25, high: 3 },
  { key: 'resolution', help: 'Lower it if the picture stutters', unit: '×', preset: 1, low: 0.25, high: 1 },
  { key: 'invert_look', help: 'Swaps up and down', unit: '', preset: 0 },
  { key: 'shadows', help: 'Switch them off if the picture stutters', unit: '', preset: 1 },
];

const rounded = (value: number): number => Math.round(value * 100) / 100;

function stored(): Record<string, unknown> {
  try {
    return { ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}') as object };
  } catch {
    return {};
  }
}

export class Settings {
  readonly values: Record<string, number> = {};
  /** The library's limits are far wider than a slider can serve. */
  readonly #rows: Row[] = [...getSettings().filter(({ key }) => MAIN.includes(key)).map((row) => ({
    ...row, preset: rounded(row.preset), low: rounded(Math.max(row.low, row.preset / 4)), high: rounded(Math.min(row.high, 2 * row.preset)),
  })), ...OWN];
  readonly #refreshers: (() => void)[] = [];

  /** `apply` throws if the library refuses the values. */
  constructor(readonly apply: () => void) {
    for (const row of this.#rows) {
      this.values[row.key] = row.preset;
      element('settings').append(this.#widget(row));
    }
    element('reset').addEventListener('click', () => this.#change(Object.fromEntries(this.#rows.map((row) => [row.key, row.preset]))));
  }

  /** Those that are the library's. */
  get tuning(): Record<string, number> {
    return Object.fromEntries(MAIN.map((key) => [key, this.values[key]]));
  }

  /** Takes whatever is sound of those that were kept. */
  restore(): void {
    const kept = stored();
    this.#change(Object.fromEntries(this.#rows.map(({ key, preset, low = 0, high = 1 }) => {
      const value = kept[key];
      return [key, typeof value === 'number' && value >= low && value <= high ? value : preset];
    })));
  }

  #change(changes: Record<string, number>): void {
    const before = { ...this.values };
    try {
      Object.assign(this.values, changes);
      this.apply();
    } catch (error) {
      Object.assign(this.values, before);
      this.apply();
      tell(reasonOf(error), true);
    }
    for (const refresh of this.#refreshers) refresh();
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.values));
    } catch {
      // Where storage is off or full, they last as long as the page.
    }
  }

  #widget({ key, help, unit, low, high }: Row): HTMLElement {
    const isSwitch = low === undefined;
    const name = spaced(key.replace(/.*\./, '')).replace(/^./, (first) => first.toUpperCase());
    const label = Object.assign(document.createElement('label'), { className: isSwitch ? 'switch' : 'slider', title: help });
    const shown = document.createElement('span');
    const input = Object.assign(document.createElement('input'), isSwitch ? { type: 'checkbox' } : { type: 'range', min: low, max: high, step: 0.01 });
    input.addEventListener('input', () => this.#change({ [key]: isSwitch ? Number(input.checked) : input.valueAsNumber }));
    label.append(...(isSwitch ? [input, name] : [name, shown, input]));
    this.#refreshers.push(() => {
      input.checked = this.values[key] > 0;
      input.value = String(this.values[key]);
      setText(shown, `${this.values[key].toFixed(2)} ${unit}`);
    });
    return label;
  }
}
