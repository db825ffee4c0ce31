// The form of a definition, for a new table and for a change. It starts from the definition as it was written, and
// touches only what is edited.
import {keep, save} from '../drafts.js';
import {checksOf, controlOfCheck, keepChecksInStep, makeRoomForChecks, startChecks} from './checks.js';
import {originalOf} from './transfer.js';
import {linesIn, numberIn, put, textIn} from './values.js';

const TIMES = ['date', 'timestamp', 'instant'];
// The definition's lists of columns that are ticked in the rows.
const LISTS = ['key', 'partitionBy'];
const rowsOf = form => [...form.querySelector('tbody').rows];
const part = (row, name) => row.querySelector(`[data-part=${name}]`);
const isUsed = row => part(row, 'include').checked;
const isKey = row => part(row, 'key').checked;
const nameOf = row => part(row, 'name').value.trim();
// A field of one line drops line breaks, so a source that has not been edited is taken as it was written.
const sourceOf = row => (part(row, 'source').value === row.dataset.source.replace(/[\r\n]/g, '') ? row.dataset.source : part(row, 'source').value.trim()) || nameOf(row);
const writtenIn = form => JSON.parse(form.dataset.definition);

/** @param fields of an extract, each of which gets a new column */
export function start(form, fields = []) {
  const written = writtenIn(form);
  const examples = JSON.parse(form.dataset.examples ?? '[]');
  written.columns.forEach((column, index) => addRow(form, column, LISTS.filter(list => written[list]?.includes(column.name)), examples[index]));
  fields.forEach(source => addRow(form, {name: legalName(source), type: 'text', source}));
  fillSettings(form, written);
  startChecks(form, written.checks);
  // The form gets its id only now, since a draft can be put back only into rows that exist. It also says how many there were.
  form.id = form.dataset.id;
  keep(form);
  for (let missing = form.elements.rows.value - rowsOf(form).length; missing > 0; missing--) addRow(form, {});
  makeRoomForChecks(form);
  keep(form);
  keepInStep(form);
  form.addEventListener('input', () => keepInStep(form));
  form.querySelector('#add-column').addEventListener('click', () => {
    part(addRow(form, {}), 'name').focus();
    form.dispatchEvent(new Event('input'));
  });
  form.querySelector('#zones').append(...(Intl.supportedValuesOf?.('timeZone') ?? []).map(zone => new Option(zone)));
  if (fields.length > 0) part(rowsOf(form)[written.columns.length], 'type').focus();
}

const legalName = field => field.replace(/[^\p{L}\p{M}\p{Nd}]+/gu, '_').replace(/^_|_$/g, '');

function addRow(form, column, lists = [], example) {
  const row = form.querySelector('template').content.querySelector('tr').cloneNode(true);
  row.dataset.source = column.source ?? column.name ?? '';
  part(row, 'source').value = row.dataset.source;
  for (const list of lists) part(row, list).checked = true;
  row.querySelector('.example').textContent = example ?? '';
  for (const name of ['name', 'type', 'history', 'format', 'scale', 'mask', 'comment']) part(row, name).value = column[name] ?? part(row, name).value;
  for (const name of ['precision', 'ignoreNulls', 'indexed', 'retired']) part(row, name).checked = column[name];
  // The format of a number or a time is none for text.
  part(row, 'type').addEventListener('input', ({target}) => {
    if (target.value === 'text') part(row, 'format').value = column.type === 'text' ? column.format ?? '' : '';
  });
  form.querySelector('tbody').append(row);
  const count = rowsOf(form).length;
  form.querySelectorAll('[data-time-column]').forEach(list => list.add(new Option('', count - 1)));
  form.elements.rows.value = Math.max(form.elements.rows.value, count);
  return row;
}

function fillSettings(form, written) {
  const place = name => name === undefined ? '' : written.columns.findIndex(column => column.name === name);
  const values = {
    'kind': written.kind ?? 'dimension',
    'eventTime': place(written.eventTime),
    'period.createdAt': place(written.period?.createdAt),
    'period.days': written.period?.days,
    'deleteWhen.field': written.deleteWhen?.field,
    'deleteWhen.values': written.deleteWhen?.values?.join('\n'),
    'deleteWhen.notNull': written.deleteWhen?.notNull || '',
    'newFields': written.newFields ?? 'ignore',
    'ignoreFields': written.ignoreFields?.join('\n'),
    'comment': written.comment,
    'duplicates': written.duplicates ?? 'refuse',
    'timeZone': written.timeZone,
    'maxDeletePercent': written.maxDeletePercent,
    'maxNullPercent': written.maxNullPercent,
    'due': written.due,
    'retentionDays': written.retentionDays,
  };
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value ?? '';
  form.elements.changedAt.forEach((list, index) => list.value = place(written.changedAt?.[index]));
}

/** Offers only what the other choices leave possible. */
function keepInStep(form) {
  const kind = form.elements.kind.value;
  for (const setting of form.querySelectorAll('[data-kinds]')) {
    setting.hidden = setting.control.disabled = !setting.dataset.kinds.split(' ').includes(kind);
  }
  if (form.elements['deleteWhen.notNull'].value) form.elements['deleteWhen.values'].disabled = true;
  rowsOf(form).forEach((row, index) => {
    const type = part(row, 'type').value;
    const changes = !isKey(row) && kind !== 'events';
    const possible = {partitionBy: kind !== 'events', history: changes, ignoreNulls: changes, format: !['boolean', 'json'].includes(type), scale: type === 'decimal', precision: ['timestamp', 'instant'].includes(type)};
    for (const control of row.querySelectorAll('[data-part]')) {
      control.disabled = control.dataset.part !== 'include' && !(isUsed(row) && (possible[control.dataset.part] ?? true));
      control.ariaLabel = `${nameOf(row) || index + 1}: ${control.dataset.label}`;
    }
    for (const list of form.querySelectorAll('[data-time-column]')) {
      const option = list.options[index + 1];
      option.text = nameOf(row);
      option.hidden = option.disabled = !isUsed(row) || !TIMES.includes(type);
      if (option.disabled && option.selected) list.value = '';
    }
  });
  keepChecksInStep(form, rowsOf(form).filter(isUsed).map(nameOf));
}

function columnOf(row, written, renames) {
  const column = {...written, name: nameOf(row), type: part(row, 'type').value};
  const given = name => {
    const control = part(row, name);
    if (control.disabled) return undefined;
    return control.type === 'checkbox' ? control.checked : control.type === 'number' ? numberIn(control) : control.value || undefined;
  };
  put(column, 'source', sourceOf(row), column.name);
  put(column, 'history', given('history'), 'track');
  for (const name of ['format', 'scale', 'mask']) put(column, name, given(name));
  put(column, 'precision', given('precision') ? 'truncate' : undefined);
  put(column, 'comment', textIn(part(row, 'comment'), column.comment));
  for (const name of ['ignoreNulls', 'indexed', 'retired']) put(column, name, given(name), false);
  if (renames && written && written.name !== column.name) column.renamedFrom = written.name;
  return column;
}

/** @param renames whether the columns exist, and keep their history under another name */
export function definitionOf(form, renames) {
  save(form);
  const written = writtenIn(form);
  const definition = {...written};
  const rows = rowsOf(form);
  const setting = name => form.elements[name].disabled ? {value: ''} : form.elements[name];
  const chosen = list => list.value && !list.disabled ? nameOf(rows[list.value]) : undefined;
  const ticked = list => {
    const placeOf = row => {
      const place = written[list]?.indexOf(written.columns[rows.indexOf(row)]?.name) ?? -1;
      return place < 0 ? rows.length : place;
    };
    return rows.filter(row => part(row, list).checked && !part(row, list).disabled).sort((one, other) => placeOf(one) - placeOf(other));
  };
  const createdAt = chosen(setting('period.createdAt'));
  definition.columns = rows.flatMap((row, index) => isUsed(row) ? [columnOf(row, written.columns[index], renames)] : []);
  put(definition, 'kind', setting('kind').value, 'dimension');
  for (const list of LISTS) put(definition, list, ticked(list).map(nameOf), []);
  put(definition, 'changedAt', [...form.elements.changedAt].map(chosen).filter(Boolean), []);
  put(definition, 'eventTime', chosen(setting('eventTime')));
  put(definition, 'period', createdAt && {createdAt, days: numberIn(setting('period.days'))});
  put(definition, 'deleteWhen', deleteWhenOf(setting, written.deleteWhen));
  put(definition, 'duplicates', setting('duplicates').value || undefined, 'refuse');
  put(definition, 'newFields', setting('newFields').value, 'ignore');
  put(definition, 'ignoreFields', linesIn(setting('ignoreFields'), written.ignoreFields), []);
  put(definition, 'comment', textIn(setting('comment'), written.comment));
  put(definition, 'timeZone', setting('timeZone').value.trim() || undefined);
  put(definition, 'due', setting('due').value || undefined);
  put(definition, 'checks', checksOf(form, written.checks), []);
  for (const name of ['maxDeletePercent', 'maxNullPercent', 'retentionDays']) put(definition, name, numberIn(setting(name)));
  return definition;
}

function deleteWhenOf(setting, written) {
  const [field, values, notNull] = ['field', 'values', 'notNull'].map(name => setting(`deleteWhen.${name}`));
  if (!field.value && !values.value) return undefined;
  const rule = {...written, field: field.value};
  put(rule, 'values', linesIn(values, written?.values), []);
  put(rule, 'notNull', Boolean(notNull.value), false);
  return rule;
}

/** The fields of the files in their order. One that is not used keeps its place, or the others would move up. */
export function fieldsOf(form, proposed) {
  const used = rowsOf(form).filter(isUsed).filter(row => !proposed.includes(sourceOf(row)));
  const renamed = new Map(used.map(row => [row.dataset.source, sourceOf(row)]));
  const added = used.filter(row => row.dataset.source === '').map(sourceOf);
  return [...proposed.map(field => (field && renamed.get(field)) || field), ...added];
}

export function clearRefusal(form) {
  form.querySelector('#refusal')?.remove();
  form.querySelectorAll('[aria-invalid]').forEach(control => control.ariaInvalid = null);
}

/** Puts a refusal beside the field that it names. */
export function refuse(form, answer) {
  clearRefusal(form);
  answer.id = 'refusal';
  const control = controlOf(form, originalOf(answer));
  (control?.closest('.fields, .scroll, .options') ?? form.querySelector('.submit')).before(answer);
  control?.closest('details')?.setAttribute('open', '');
  control?.setAttribute('aria-invalid', 'true');
  control?.setAttribute('aria-errormessage', answer.id);
  (control && !control.disabled ? control : answer).focus({preventScroll: true});
  answer.scrollIntoView({block: 'center'});
}

function controlOf(form, detail) {
  const used = rowsOf(form).filter(isUsed);
  const option = /\b(rebuild|forgetErasures)=true/.exec(detail)?.[1];
  if (option) return form.elements[option];
  const [, field, index, name] = /^Field ([\w.]+)(?:\[(\d+)\]\.?(\w*))?/.exec(detail) ?? [];
  switch (field) {
    case undefined: return null;
    case 'changedAt': return form.elements.changedAt[0];
    case 'period': return form.elements['period.createdAt'];
    case 'key': case 'partitionBy': return part(used.find(row => part(row, field).checked) ?? rowsOf(form)[0], field);
    case 'columns': return index ? part(used[index], name || 'name') ?? part(used[index], 'name') : part(form, 'include');
    case 'checks': return controlOfCheck(form, index, name);
    default: return form.elements[field];
  }
}
