
"use strict";
const [search, count, results, contents] =
  ["search", "count", "results", "contents"].map((id) => document.getElementById(id));
const entries = [...document.querySelectorAll("[data-find]")].map((element) => ({
  target: element.dataset.find,
  place: element.closest("section").querySelector("h2").textContent,
  text: element.textContent.replace(/\s+/g, " ").trim(),
  // A word can be split at the 40th column, so spaces are left out of the comparison.
  letters: element.textContent.replace(/\s/g, "").toUpperCase(),
}));

function show() {
  const words = search.value.toUpperCase().split(/\s+/).filter(Boolean);
  const found = words.length ? entries.filter((entry) => words.every((word) => entry.letters.includes(word))) : [];
  contents.hidden = words.length > 0;
  count.textContent = words.length ? `${found.length} found` : "";
  results.replaceChildren(...found.map((entry) => {
    const [item, link, place] = ["li", "a", "b"].map((tag) => document.createElement(tag));
    link.href = `#${entry.target}`;
    place.textContent = entry.place;
    link.append(place, entry.text === entry.place ? "" : entry.text);
    item.append(link);
    return item;
  }));
}

search.addEventListener("input", show);
// atlas.html?find=prism opens with that search.
search.value = new URLSearchParams(location.search).get("find") ?? search.value;
show();
