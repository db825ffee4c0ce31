// The checks in the form of a definition. One that is removed stays in the page, hidden, so that each keeps its place in a draft.
import {linesIn, numberIn, put} from './values.js';

const KINDS = ['rows', 'references', 'maxChangedPercent', 'unique'];
const entriesOf = form => [...form.querySelectorAll('#checks .check')];
const part = (entry, name) => entry.querySelector(`[data-check=${name}]`);
const isKept = entry => !part(entry, 'removed').checked;
const columnsOf = check => check.columns ?? (check.column === undefined ? [] : [check.column]);
const changed = form => form.querySelector('#checks').dispatchEvent(new Event('input', {bubbles: true}));

export function startChecks(form, written = []) {
  written.forEach(check => addCheck(form, check));
  form.querySelector('#add-check').addEventListener('click', () => {
    part(addCheck(form, {}), 'name').focus();
    changed(form);
  });
}

/** Adds as many empty checks as a draft had beyond the written ones. */
export function makeRoomForChecks(form) {
  for (let missing = form.elements['check.count'].value - entriesOf(form).length; missing > 0; missing--) addCheck(form, {});
}

function addCheck(form, check) {
  const template = form.querySelector('#checks template');
  const entry = template.content.querySelector('.check').cloneNode(true);
  const values = {
    ...check,
    kind: KINDS.find(kind => (check[kind] ?? false) !== false),
    rows: check.rows?.join('\n'),
    columns: columnsOf(check).join(', '),
  };
  for (const name of ['name', 'kind', 'rows', 'columns', 'references', 'maxChangedPercent', 'onFail']) {
    part(entry, name).value = values[name] ?? part(entry, name).value;
  }
  entry.querySelector('button').addEventListener('click', () => {
    part(entry, 'removed').checked = true;
    form.querySelector('#add-check').focus();
    changed(form);
  });
  template.before(entry);
  const count = form.elements['check.count'];
  count.value = Math.max(count.value, entriesOf(form).length);
  return entry;
}

/** Shows the controls of each check's kind, and offers the columns' names. */
export function keepChecksInStep(form, columnNames) {
  for (const entry of entriesOf(form)) {
    const kind = part(entry, 'kind').value;
    entry.hidden = !isKept(entry);
    for (const label of entry.querySelectorAll('label')) {
      label.hidden = !(label.dataset.checkKinds?.split(' ').includes(kind) ?? true);
      label.control.disabled = label.hidden || entry.hidden;
    }
    part(entry, 'columns').required = kind !== 'maxChangedPercent';
  }
  const offered = form.querySelector('#column-names');
  if ([...offered.options].map(option => option.value).join() !== columnNames.join()) {
    offered.replaceChildren(...columnNames.map(name => new Option(name)));
  }
}

export const checksOf = (form, written = []) => entriesOf(form).flatMap((entry, index) => isKept(entry) ? [checkOf(entry, written[index] ?? {})] : []);

function checkOf(entry, written) {
  const given = name => part(entry, name).disabled ? {value: ''} : part(entry, name);
  const name = given('name').value;
  // A field of one line drops line breaks, so a name that has not been edited is taken as it was written.
  const check = {...written, name: name === written.name?.replace(/[\r\n]/g, '') ? written.name : name.trim()};
  const columns = given('columns').value.split(/[,，、\s]+/).filter(Boolean);
  put(check, 'rows', linesIn(given('rows'), written.rows), []);
  if (columns.join() !== columnsOf(written).join()) {
    check.column = columns.length === 1 ? columns[0] : undefined;
    check.columns = columns.length > 1 ? columns : undefined;
  }
  put(check, 'references', given('references').value.trim() || undefined);
  put(check, 'maxChangedPercent', numberIn(given('maxChangedPercent')));
  put(check, 'unique', given('kind').value === 'unique', false);
  put(check, 'onFail', given('onFail').value, 'hold');
  return check;
}

/** The control for a field of the check that was sent at this index. */
export function controlOfCheck(form, index, field) {
  const entry = entriesOf(form).filter(isKept)[index];
  if (!entry) return form.querySelector('#add-check');
  const control = field && part(entry, field === 'column' ? 'columns' : field);
  return control && !control.disabled ? control : part(entry, 'kind');
}
