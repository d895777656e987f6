// The pages work without this. It remembers the visitor's number, and turns ticked symptoms into one download.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function remembered(number) {
  try {
    if (number) localStorage.setItem("ttt-number", number);
    return localStorage.getItem("ttt-number");
  } catch {
    return number; // storage is turned off
  }
}

// A link's number counts when the link is followed. On Back, Forward or a reload, she may have chosen a newer one.
function followNumber() {
  const linked = location.hash.match(/^#(0\.\d\d)$/)?.[1];
  const show = (number) => history.replaceState({ followed: true }, "", `#${number}`);
  const number = (history.state?.followed ? remembered() : remembered(linked)) ?? linked;
  if (linked) show(number);
  for (const radio of all("[name=number]")) {
    radio.checked = radio.value === number || (radio.checked && !all(`[name=number][value="${CSS.escape(number)}"]`).length);
    radio.onchange = () => show(remembered(radio.value));
  }
  for (const link of all("a.button").filter((each) => each.hasAttribute(`data-for-${number}`))) {
    link.href = link.getAttribute(`data-for-${number}`);
    link.querySelector(".number").textContent = ` for ${number.slice(1)}`;
  }
  for (const links of all(".team").map((each) => all("a", each))) {
    const suited = number && links.find((link) => Number(link.dataset.upTo) >= Number(number));
    for (const link of links) link.hidden = Boolean(suited) && link !== suited;
  }
}

const END = 0x06054b50; // starts the record that ends a zip

// A zip of one file, not compressed.
function zipOf(name, text) {
  const [path, data] = [name, text].map((each) => new TextEncoder().encode(each));
  let crc = ~0;
  for (const byte of data) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  const little = (...fields) => fields.flatMap(([bytes, value]) => Array.from({ length: bytes }, (_, at) => (value >>> (8 * at)) & 255));
  const about = little([2, 20], [4, 0], [2, 0], [2, 33], [4, ~crc], [4, data.length], [4, data.length], [2, path.length], [2, 0]);
  const body = [...little([4, 0x04034b50]), ...about, ...path, ...data];
  const entry = [...little([4, 0x02014b50], [2, 20]), ...about, ...Array(14).fill(0), ...path];
  const end = little([4, END], [4, 0], [2, 1], [2, 1], [4, entry.length], [4, body.length], [2, 0]);
  return new Uint8Array([...body, ...entry, ...end]).buffer;
}

// One zip from several of this site's own. Their entries are copied as they are, and only the index is written again.
// Of files with one name, the first stays.
function joined(zips) {
  const [bodies, index, names] = [[], [], new Set()];
  let size = 0;
  for (const zip of zips) {
    const view = new DataView(zip);
    let last = zip.byteLength - 22;
    while (view.getUint32(last, true) !== END) last--; // a comment follows it
    const start = view.getUint32(last + 16, true);
    for (let at = start; at < last; ) {
      const [name, extra, comment] = [28, 30, 32].map((field) => view.getUint16(at + field, true));
      const entry = new DataView(zip.slice(at, (at += 46 + name + extra + comment)));
      const text = new TextDecoder().decode(entry.buffer.slice(46, 46 + name));
      entry.setUint32(42, entry.getUint32(42, true) + size, true);
      if (!names.has(text)) index.push(entry);
      names.add(text);
    }
    bodies.push(zip.slice(0, start));
    size += start;
  }
  const end = new DataView(new ArrayBuffer(22));
  end.setUint32(0, END, true);
  for (const field of [8, 10]) end.setUint16(field, index.length, true);
  end.setUint32(12, index.reduce((sum, entry) => sum + entry.byteLength, 0), true);
  end.setUint32(16, size, true);
  return new Blob([...bodies, ...index, end], { type: "application/zip" });
}

const AGAIN = "Print the coupon again, and take the set for its number.";

// For each ticked symptom, the settings that move its joint one more step and keep the other cures.
function showFurther(form, spares) {
  const [ticked, list] = [all("input:checked", form), form.querySelector("dl")];
  const element = (tag, ...inside) => {
    const made = document.createElement(tag);
    made.append(...inside);
    return made;
  };
  const rows = (spares.length ? ticked : []).flatMap((still) => {
    const { item } = spares.find(({ cures }) => cures.includes(still.value));
    const [further, undoes] = ["further", "undoes"].map((name) => item.getAttribute(`data-${name}-${still.value}`));
    const cures = ticked.map((box) => `${box.name}=${box === still ? further : box.dataset.cure}`);
    let advice = element("code", [list.dataset.start, ...cures].join(" "));
    if (!further) advice = `This joint can go no further. ${AGAIN}`;
    if (undoes) advice = `Two cures conflict: going further here would undo some of the cure for “${undoes}”. Untick that one to go on without it.`;
    return [element("dt", still.dataset.symptom), element("dd", advice)];
  });
  list.replaceChildren(...rows);
  form.querySelector(".further").hidden = !rows.length;
}

async function downloadTogether(form, links) {
  const ticked = all("input:checked", form); // as they are now, since she may go on ticking
  const config = form.dataset.config + ticked.map((box) => `${box.name}: ${box.dataset.cure}\n`).join("");
  const download = `${[form.dataset.name, ...ticked.map((box) => box.value)].join("_")}.zip`;
  const answers = await Promise.all(links.map((link) => fetch(link)));
  if (!answers.every((answer) => answer.ok)) throw new Error("A spare is missing");
  const zips = await Promise.all(answers.map((answer) => answer.arrayBuffer()));
  const whole = joined([zipOf("config.yaml", config), ...zips]); // that has every cure, for `ttt-models reprint`
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(whole), download }).click();
}

function addUpSpares(form) {
  const spares = all("li", form).map((item) => ({ item, cures: item.dataset.cures.split(" ") }));
  const alert = form.querySelector("[role=alert]");
  let chosen = [];
  form.onchange = (event) => {
    for (const box of all("input", form)) if (box.name === event?.target.name && box !== event.target) box.checked = false;
    const ticked = all("input:checked", form).map((box) => box.value);
    const useful = spares.filter(({ cures }) => cures.every((cure) => ticked.includes(cure)));
    const outdone = ({ cures }) => useful.some((other) => other.cures.length > cures.length && other.cures.includes(cures[0]));
    chosen = useful.filter((spare) => !outdone(spare));
    const clashes = new Set(chosen.map(({ item }) => item.dataset.parts)).size < chosen.length;
    alert.textContent = clashes ? `Two of these cures conflict, and no one part can have both. Untick the one that matters less. ${AGAIN}` : "";
    if (clashes) chosen = [];
    for (const spare of spares) spare.item.hidden = !chosen.includes(spare);
    form.querySelector("button").hidden = chosen.length < 2 || location.protocol === "file:"; // which cannot fetch
    showFurther(form, chosen);
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    alert.textContent = "";
    try {
      await downloadTogether(form, chosen.map(({ item }) => item.querySelector("a").href));
    } catch {
      alert.textContent = "Those spares could not be fetched, so nothing was downloaded. Try again, or take each by its link above.";
    }
  };
}

// Back and Forward may show a page as it was left, or fill its boxes in again, with no event from the boxes.
function refresh() {
  followNumber();
  for (const form of all("form.spares")) form.onchange();
}

all("form.spares").forEach(addUpSpares);
refresh();
for (const event of ["pageshow", "hashchange"]) addEventListener(event, () => setTimeout(refresh));
if (location.hash.startsWith("#0.")) document.getElementById("number")?.scrollIntoView();
