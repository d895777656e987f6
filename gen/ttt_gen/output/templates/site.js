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

function followNumber() {
  const linked = location.hash.match(/^#(0\.\d\d)$/)?.[1];
  const number = remembered(linked);
  for (const radio of all("[name=number]")) {
    radio.checked ||= radio.value === number;
    radio.onchange = () => history.replaceState(null, "", `#${remembered(radio.value)}`);
  }
  for (const link of all("a.button").filter((each) => each.hasAttribute(`data-for-${number}`))) {
    link.href = link.getAttribute(`data-for-${number}`);
    link.querySelector(".number").textContent = ` for ${number.slice(1)}`;
  }
  if (linked) document.getElementById("number")?.scrollIntoView();
}

const END = 0x06054b50; // starts the record that ends a zip

// One zip from several of this site's own. Their entries are copied as they are, and only the index is written again.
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

function addUpSpares(form) {
  const spares = all("li", form).map((item) => ({ item, cures: item.dataset.cures.split(" ") }));
  let chosen = [];
  form.onchange = (event) => {
    for (const box of all("input", form)) if (box.name === event?.target.name && box !== event.target) box.checked = false;
    const ticked = all("input:checked", form).map((box) => box.value);
    const useful = spares.filter(({ cures }) => cures.every((cure) => ticked.includes(cure)));
    const outdone = ({ cures }) => useful.some((other) => other.cures.length > cures.length && other.cures.includes(cures[0]));
    chosen = useful.filter((spare) => !outdone(spare));
    for (const spare of spares) spare.item.hidden = !chosen.includes(spare);
    form.querySelector("button").hidden = chosen.length < 2 || location.protocol === "file:"; // which cannot fetch
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const zips = await Promise.all(chosen.map(async ({ item }) => (await fetch(item.querySelector("a").href)).arrayBuffer()));
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(joined(zips)), download: form.dataset.name }).click();
  };
  form.onchange();
}

followNumber();
all("form.spares").forEach(addUpSpares);
