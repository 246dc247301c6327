// What is chosen. The address holds it, so that it can be sent as a link and Back works.
/* exported choose, followAddress, panes, step */
/* global Pane, clearFilter, filteredOut, isRoomy */

const links = new Map([...document.querySelectorAll('nav a')].map(link => [link.hash, link]));
const panes = []; // one, or two for the ends of a link
let current = null; // the link in the list
let shownAddress = null;

function openPane(place, picture) {
  if (panes[place]?.picture === picture) return;
  const pane = new Pane(picture, choose);
  pane.legend.open = panes[place]?.legend.open ?? (place === 0 && isRoomy());
  if (panes[place]) panes[place].figure.before(pane.figure);
  else document.querySelector('main').append(pane.figure);
  panes[place]?.close();
  panes[place] = pane;
}

// Shows the target of each link in a pane of its own.
function showPictures(ends) {
  const drawn = ends.filter(link => link?.dataset.picture);
  panes.splice(drawn.length).forEach(pane => pane.close());
  drawn.forEach((link, place) => openPane(place, link.dataset.picture));
  drawn.forEach((link, place) => {
    panes[place].show(link.hash);
    panes[place].hideMarks(filteredOut);
  });
}

// Says why the address names nothing in the list. Gives the link of the map concerned, if any.
function explainAbsence(address) {
  const fingerprint = /^#(?:finding|related|change)-(.*)/.exec(address)?.[1];
  if (fingerprint === undefined) return null;
  const holder = [...document.querySelectorAll('[data-omits]')].find(
    omitted => omitted.dataset.omits.trim().split(' ').includes(fingerprint));
  const reason = holder?.matches('.baselined') ? 'baselined' : 'unlisted';
  document.getElementById(holder ? reason : 'gone').hidden = false;
  return holder?.closest('.map, .quiet li').querySelector('a');
}

function markInList(link) {
  current?.removeAttribute('aria-current');
  current = link;
  if (!link) return;
  if (link.closest('[hidden]')) clearFilter();
  link.setAttribute('aria-current', 'true');
  link.closest('details').open = true;
}

function showAddress() {
  shownAddress = location.hash;
  document.querySelectorAll('#alerts p').forEach(alert => { alert.hidden = true; });
  const link = links.get(shownAddress.replace(/^#related-/, '#finding-')) ??
    explainAbsence(shownAddress);
  markInList(link);
  const farEnd = link?.closest('.entry')?.querySelector('p a');
  showPictures([link ?? document.querySelector('nav a[data-picture]'), farEnd]);
  link?.parentNode.scrollIntoView({block: 'nearest'}); // last, as panes take room from the list
}

function followAddress() {
  if (location.hash !== shownAddress) showAddress();
}

function choose(address) {
  location.hash = address;
  showAddress();
}

// Chooses the next entry that the filter lets through, or for -1 the one before. Gives its link.
function step(direction) {
  const entries = [...document.querySelectorAll('.entry:not([hidden]) > a')];
  const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  if (direction < 0) entries.reverse();
  const next = entries.find(link => !current || current.compareDocumentPosition(link) & side);
  if (next) choose(next.hash);
  return next;
}
