// Between the editor's controls and the fields of a definition.
export const numberIn = control => control.value === '' ? undefined : Number(control.value);
// A text area changes line breaks, so what has not been edited in one is taken as it was written.
const shows = (control, text) => control.value === text?.replace(/\r\n?/g, '\n');
export const textIn = (control, written) => shows(control, written) ? written : control.value.trim() || undefined;
export const linesIn = (control, written) => shows(control, written?.join('\n')) ? written : control.value.split('\n').map(line => line.trim()).filter(Boolean);

/** Leaves a field as it is written unless its meaning changes, and never spells out a default. */
export function put(object, field, value, standard) {
  if (JSON.stringify(object[field] ?? standard) === JSON.stringify(value ?? standard)) return;
  object[field] = JSON.stringify(value) === JSON.stringify(standard) ? undefined : value;
}
