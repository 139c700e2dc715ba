
// One function: its source with what ran on each line, and its regions.

const KEYWORDS = "abstract|as|break|case|catch|clone|continue|default|do|echo|else|elseif|false|final|finally|fn|for|" +
    "foreach|function|if|instanceof|match|new|null|private|protected|public|return|static|switch|throw|true|try|use|" +
    "while|yield";
const TOKENS = new RegExp(String.raw`(?<comment>//.*|/\*.*?(?:\*/|$)|^\s*\*.*)|` +
    String.raw`(?<string>'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")|(?<![$>:\w])(?<keyword>${KEYWORDS})\b`, "g");

function highlighted(text) {
    const LONGEST = 2000, pieces = [];
    let at = 0;
    for (const match of text.length <= LONGEST ? text.matchAll(TOKENS) : []) {
        const kind = Object.keys(match.groups).find(name => match.groups[name]);
        pieces.push(text.slice(at, match.index), html("span", {class: kind}, match[0]));
        at = match.index + match[0].length;
    }
    return [pieces, text.slice(at)];
}

const withoutNamespaces = type => type.replace(/[^|&\\]+\\/g, "");

function targetList(targets) {
    return targets.map((target, i) => [
        i ? ", " : "",
        target.id ? html("a", {href: addressOf(target.id)}, shortName(functionWithId(target.id)))
                  : withoutNamespaces(target.name),
        targets.length > 1 && ` ${Math.round(100 * target.share)}%`,
    ]);
}

function siteNote(site) {
    const types = site.types.map(withoutNamespaces).join(", "), classes = site.classes ?? [];
    const parts = [
        site.callees?.length ? [targetList(site.callees), `(${types})`] : types,
        site.value && " → " + withoutNamespaces(site.value),
        (classes.length > 1 || (classes.length > 0 && !types)) && [" on ", targetList(classes)],
        site.thrown && ` threw ${whole(site.thrown)} times`,
    ].filter(Boolean);
    const title = `pc ${site.pc}, run ${whole(site.count)} times: ${site.types.join(", ")}`;
    return parts.length > 0 && html("span", {class: "note", title}, html("b", {}, site.op), parts);
}

function lineNotes(line) {
    const distinct = new Map((line.sites ?? []).map(siteNote).filter(Boolean).map(note => [note.textContent, note]));
    const exits = (line.exits ?? []).map(exit =>
        html("span", {class: "note bad"}, html("b", {}, `${whole(exit.count)} EXITS`), exitCause(exit)));
    const indent = line.text?.match(/^\s*/)[0].replaceAll("\t", "    ").length ?? 0;
    return distinct.size + exits.length > 0 &&
        html("div", {class: "notes", style: `margin-left: ${Math.min(indent, 40)}ch`}, exits, [...distinct.values()]);
}

function sourceTable(func) {
    const columns = [["Count", "count"], ...hasTime ? [["Self ms", "self_ms"], ["Total ms", "total_ms"]] : []]
        .map(([title, member]) => ({title, member, most: largest(func.lines.map(line => line[member] ?? 0))}));
    const figure = (line, {member, most}) => html("td", {
        class: "number", style: line[member] ? `background: rgba(var(--heat), ${0.06 + 0.44 * line[member] / most})` : null,
    }, unlessZero(line[member]));
    const row = line => html("tr", {id: `line-${line.line}`, class: line.count || line.total_ms ? null : "unrun"},
                             html("td", {class: "number faint"}, line.line || ""),
                             columns.map(column => figure(line, column)),
                             html("td", {class: "text"}, highlighted(line.text ?? ""), lineNotes(line)));
    const headings = ["Line", ...columns.map(column => column.title)].map(title => html("th", {class: "number"}, title));
    return html("div", {class: "card"}, html("table", {class: "source"},
        html("thead", {}, html("tr", {}, headings, html("th", {}, "Source, with the types and targets seen"))),
        html("tbody", {}, func.lines.map(row))));
}

function showLine(number) {
    const row = document.getElementById(`line-${number}`);
    document.querySelector(".chosen")?.classList.remove("chosen");
    row?.classList.add("chosen");
    row?.scrollIntoView({block: "center"});
}

function regionGraph(func, region) {
    const MOST_BLOCKS = 300, texts = new Map(func.lines.map(line => [line.line, line.text?.trim()]));
    const rank = block => block.pc === region.pc ? 2 : +block.hot;
    const blocks = [...region.blocks].sort((a, b) => rank(b) - rank(a) || b.count - a.count).slice(0, MOST_BLOCKS);
    const most = largest(blocks.map(block => block.count)), nodes = new Map(), edges = [];
    for (const block of blocks) {
        const text = texts.get(block.line) || `line ${block.line}`;
        nodes.set(block.pc, textNode({
            text: clipped(text, 34), title: text, kind: block.hot ? "hot" : "", click: () => showLine(block.line),
            detail: `line ${block.line} · pc ${block.pc}–${block.last_pc} · ${whole(block.count)}×`,
        }));
    }
    for (const block of blocks) {
        for (const edge of block.edges) {
            const key = edge.leaves ? `exit from ${block.pc}` : edge.to;
            if (edge.leaves && nodes.has(key)) continue;
            if (edge.leaves) nodes.set(key, textNode({text: "exit", title: "Not in the region", kind: "outside"}));
            if (!nodes.has(key)) continue;
            edges.push({from: nodes.get(block.pc), to: nodes.get(key), title: `${whole(edge.count)} times`,
                        class: edge.leaves ? "dashed" : edge.hot ? "hot" : "", width: 1 + 2 * edge.count / (most || 1)});
        }
    }
    return html("div", {class: "card"}, drawGraph([...nodes.values()], edges, false),
                region.blocks.length > MOST_BLOCKS && html("p", {}, `Only ${MOST_BLOCKS} hot blocks are drawn.`));
}

function inliningTable(region) {
    const row = call => html("tr", {},
        html("td", {class: "number faint"}, call.line),
        html("td", {class: "code", style: `padding-left: ${10 + 16 * call.depth}px`},
             html("a", {href: addressOf(call.id), title: call.target}, shortName(functionWithId(call.id)))),
        html("td", {class: "faint"}, call.verdict === "inlined" ? tierBadge("inlined") : call.verdict));
    const headings = [html("th", {class: "number"}, "Line"), html("th", {}, "Call"), html("th", {}, "Inlined, or why not")];
    return region.calls.length > 0 && html("div", {class: "card"}, html("table", {},
        html("thead", {}, html("tr", {}, headings)), html("tbody", {}, region.calls.map(row))));
}

function regionSection(func, region) {
    return [
        html("h2", {}, region.pc ? `Region entered at line ${region.line}` : "Region entered at the start"),
        html("p", {}, `Generation ${region.generation}: ${bytes(region.hot_bytes)} hot and ${bytes(region.cold_bytes)} ` +
                      `cold, compiled in ${(region.compile_us / 1000).toFixed(2)} ms. The hot path is orange.`),
        html("div", {class: "region"}, regionGraph(func, region), inliningTable(region)),
    ];
}

function functionView(id) {
    const func = functionWithId(id);
    if (!func) return html("p", {}, "The profile has no such function.");
    return [
        html("h1", {}, func.name),
        html("p", {}, tierBadge(func.tier), func.file && ` ${func.file}:${func.line}`),
        tiles([hasTime && [whole(func.self_ms) + " ms", `of its own, ${percent(func.share)}`],
               hasTime && [whole(func.total_ms) + " ms", "with its callees"],
               [whole(func.calls), "calls counted"], [whole(func.side_exits), "side exits"],
               [bytes(func.code_bytes), "of optimized code"]]),
        func.lines.length > 0 && sourceTable(func),
        func.regions.map(region => regionSection(func, region)),
        neighbourhood(func),
    ];
}
