// Narrows the list by the search and the switches.
/* exported applyFilter, clearFilter, filteredOut, search */

const search = document.getElementById('search');
const switches = [...document.querySelectorAll('.switches input')];
const filteredOut = new Set(); // the addresses of the entries that are hidden
let openBeforeSearch = null;

// A row is an entry, or stands for several that are not listed.
const weightOf = row => Number(row.dataset.count ?? 1);
const totalOf = rows => rows.reduce((sum, row) => sum + weightOf(row), 0);
const rowsOf = parent => [...parent.querySelectorAll('li[data-kind]')];

function filterSection(section, matches, isOn) {
  const name = section.querySelector('summary a').textContent;
  const rows = rowsOf(section);
  for (const row of rows) {
    const address = row.querySelector('a')?.hash ?? '';
    const fingerprint = address.slice(address.indexOf('-') + 1);
    row.hidden = !isOn(row) || !matches(`${name} ${row.textContent}`, fingerprint);
    if (row.hidden) filteredOut.add(address);
  }
  const shown = rows.filter(row => !row.hidden);
  for (const badge of section.querySelectorAll('.count')) {
    const count = totalOf(shown.filter(row => row.dataset.kind === badge.dataset.kind));
    badge.textContent = count;
    badge.hidden = count === 0;
  }
  section.hidden = rows.length > 0 ? shown.length === 0 : !matches(section.textContent);
}

function filterQuietMaps(section, matches) {
  const rows = [...section.querySelectorAll('li')];
  rows.forEach(row => { row.hidden = !matches(row.textContent); });
  section.hidden = rows.every(row => row.hidden);
}

// A search unfolds what it finds, and its end folds that again.
function unfoldFor(words) {
  const sections = [...document.querySelectorAll('.map, .quiet')];
  if (words.length > 0) {
    openBeforeSearch = openBeforeSearch ?? new Set(sections.filter(section => section.open));
    sections.forEach(section => { section.open = !section.hidden; });
  } else if (openBeforeSearch) {
    for (const section of sections) {
      section.open = openBeforeSearch.has(section) || !!section.querySelector('[aria-current]');
    }
    openBeforeSearch = null;
  }
}

function applyFilter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(word => word);
  const matches = (text, fingerprint) =>
    words.every(word => word === fingerprint || text.toLowerCase().includes(word));
  const off = new Set(switches.filter(box => !box.checked).map(box => box.name + box.value));
  const isOn = row => !off.has(`kind${row.dataset.kind}`) && !off.has(`group${row.dataset.group}`);
  filteredOut.clear();
  document.querySelectorAll('.map').forEach(section => filterSection(section, matches, isOn));
  document.querySelectorAll('.quiet').forEach(section => filterQuietMaps(section, matches));
  unfoldFor(words);

  const rows = rowsOf(document);
  const shown = totalOf(rows.filter(row => !row.hidden));
  const unsearched = totalOf(rows.filter(row => row.hidden && row.dataset.count && isOn(row)));
  document.getElementById('shown').value = words.length + off.size === 0 ? ''
    : `${shown} of ${totalOf(rows)}${unsearched ? `; ${unsearched} not searched` : ''}`;
}

function clearFilter() {
  search.value = '';
  switches.forEach(box => { box.checked = true; });
  applyFilter();
}
