"use strict";
// Building the page. A profile's strings only ever become text nodes and attribute values.

const profile = JSON.parse(document.getElementById("profile").textContent);
const hasTime = "time" in profile.summary;
const functionWithId = id => profile.functions[id - 1];
const TIERS = ["optimized", "inlined", "profiling", "interpreter", "builtin", "engine"];

function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") element.addEventListener(name, value);
        else if (value != null) element.setAttribute(name, value);
    }
    for (const child of children.flat(Infinity)) {
        if (child != null && child !== false) element.append(child);
    }
    return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const whole = number => Math.round(number ?? 0).toLocaleString("en");
const unlessZero = number => number ? whole(number) : "";
const percent = share => (100 * share).toFixed(1) + "%";
const bytes = count => count < 10240 ? whole(count) + " B" : whole(count / 1024) + " KB";
const largest = numbers => numbers.reduce((a, b) => Math.max(a, b), 0);
const baseName = path => path.slice(path.lastIndexOf("/") + 1);
const clipped = (text, length, keptAtEnd = 0) =>
    text.length > length ? text.slice(0, length - keptAtEnd - 1) + "…" + text.slice(text.length - keptAtEnd) : text;

function shortName(func) {
    const name = func.name.slice(func.name.lastIndexOf("\\") + 1);
    return name.startsWith("{") && func.file ? `${name} ${baseName(func.file)}` : name;
}

const addressOf = (id, line) => `#function/${id}` + (line ? `/${line}` : "");

function functionLink(id, line) {
    const func = functionWithId(id), namespace = func.name.slice(0, func.name.lastIndexOf("\\") + 1);
    return html("a", {href: addressOf(id, line), class: "code"}, html("span", {class: "faint"}, namespace),
                shortName(func));
}

const tierBadge = tier => html("span", {class: "tier " + tier}, tier);
const meter = share => html("span", {class: "meter"}, html("i", {style: `width: ${100 * share}%`}));
const tiles = pairs => html("div", {class: "tiles"}, pairs.filter(Boolean).map(([figure, label]) =>
    html("div", {class: "card"}, html("b", {}, figure), label)));
const tierLegend = label => html("div", {class: "legend"}, TIERS.map(tier =>
    html("span", {}, html("i", {class: tier}), label(tier))));

function exitCause(exit) {
    if (exit.subject) return `${exit.subject}: expected ${exit.expected}, saw ${exit.seen}`;
    return {unseen: "had not happened before", throw: "threw"}[exit.reason] ?? "a guard failed, with no new type";
}

// Each column has a title, the value to sort by, and optionally what to show for it.
function sortableTable(allColumns, rows, firstOrder, searchText) {
    const PAGE = 100, columns = allColumns.filter(Boolean), card = html("div", {class: "card"});
    let order = columns.find(column => column.title === firstOrder), sign = -1, wanted = "", limit = PAGE;

    const classOf = column => column.isText ? null : "number";
    const cell = (column, row) =>
        html("td", {class: classOf(column)}, column.show ? column.show(row) : unlessZero(column.value(row)));
    const compare = (a, b) => sign * (order.isText ? order.value(a).localeCompare(order.value(b))
                                                   : order.value(a) - order.value(b));

    function sortBy(column) {
        sign = column === order ? -sign : column.isText ? 1 : -1;
        order = column;
        draw();
    }

    function heading(column) {
        const direction = column !== order ? null : sign < 0 ? "descending" : "ascending";
        return html("th", {class: classOf(column), "aria-sort": direction},
                    html("button", {click: () => sortBy(column)}, column.title));
    }

    function draw() {
        const found = rows.filter(row => searchText(row).toLowerCase().includes(wanted)).sort(compare);
        const body = found.slice(0, limit).map(row => html("tr", {}, columns.map(column => cell(column, row))));
        card.replaceChildren(html("table", {}, html("thead", {}, html("tr", {}, columns.map(heading))),
                                  html("tbody", {}, body)));
        if (found.length > limit) {
            card.append(html("button", {class: "more", click: () => { limit *= 4; draw(); }},
                             `Show more of ${whole(found.length)}`));
        }
    }

    draw();
    return [searchBox(text => { wanted = text; draw(); }), card];
}

const searchBox = onChange => html("input", {
    type: "search", placeholder: "Find by name", "aria-label": "Find by name",
    input: event => onChange(event.target.value.toLowerCase()),
});
