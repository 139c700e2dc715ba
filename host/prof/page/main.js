
// The overview, the list of exits, and moving between views.

function timeByTier({total_ms, tier_ms}) {
    const bars = TIERS.filter(tier => tier_ms[tier]).map(tier => html("div", {class: tier, style: `flex: ${tier_ms[tier]}`}));
    return [html("h2", {}, "Time by tier"), html("div", {class: "shares"}, bars),
            tierLegend(tier => `${tier} ${percent(tier_ms[tier] / total_ms)}`)];
}

function functionTable() {
    const functions = profile.functions.filter(func => func.instructions || func.total_ms);
    const most = largest(functions.map(func => func.share)) || 1;
    const figure = (title, member) => ({title, value: func => func[member]});
    return sortableTable([
        {title: "Function", isText: true, value: func => func.name, show: func => functionLink(func.id)},
        {title: "Tier", isText: true, value: func => func.tier, show: func => tierBadge(func.tier)},
        {title: "Share", value: func => func.share, show: func => [percent(func.share), meter(func.share / most)]},
        hasTime && figure("Self ms", "self_ms"), hasTime && figure("Total ms", "total_ms"),
        figure("Instructions", "instructions"), figure("Calls", "calls"), figure("Exits", "side_exits"),
        figure("Code bytes", "code_bytes"),
    ], functions, "Share", func => `${func.name} ${func.file ?? ""}`);
}

function overview() {
    const {tiers, code, stats, time} = profile.summary;
    return [
        tiles([time && [whole(time.total_ms) + " ms", "of processor time sampled"],
               [whole(tiers.optimized + tiers.inlined),
                `of ${whole(tiers.optimized + tiers.inlined + tiers.profiling)} functions optimized`],
               [bytes(code.hot_bytes + code.cold_bytes), `in ${whole(code.regions)} regions, ${bytes(code.hot_bytes)} hot`],
               [whole(stats.inlined_calls), "calls inlined"], [whole(stats.side_exits), "side exits"],
               [whole(stats.compile_ms) + " ms", "spent compiling"]]),
        time && timeByTier(time),
        html("h2", {}, "Functions"),
        html("p", {}, "Counts stop once a function is optimized. ",
             time ? "The share is of the sampled time." : "The share is of those counts; kiln.sample records time."),
        functionTable(),
    ];
}

function exitsView() {
    const text = (title, value, style = "code") => ({
        title, isText: true, value: exit => value(exit) ?? "", show: exit => html("span", {class: style}, value(exit)),
    });
    return [
        html("p", {}, `Optimized code was left ${whole(profile.exits.total)} times, at ${whole(profile.exits.places)} ` +
                      "places. An exit that is taken often makes Kiln select its region again."),
        sortableTable([
            {title: "Count", value: exit => exit.count},
            {title: "Function", isText: true, value: exit => exit.function, show: exit => functionLink(exit.id, exit.line)},
            {title: "Line", value: exit => exit.line},
            text("Instruction", exit => exit.op, "faint"), text("Cause", exit => exit.subject ?? exitCause(exit), ""),
            text("Expected", exit => exit.expected), text("Seen", exit => exit.seen, "code bad"),
        ], profile.exits.exits, "Count", exit => exit.function),
    ];
}

const views = new Map([
    ["overview", {title: "Overview", draw: overview}],
    hasTime && ["flame", {title: "Flame graph", draw: flameView}],
    ["calls", {title: "Call graph", draw: callGraphView}],
    ["exits", {title: "Exits", draw: exitsView}],
    ["function", {draw: functionView}],
].filter(Boolean));

function showView() {
    const [name, id, line] = location.hash.slice(1).split("/"), view = views.get(name) ?? views.get("overview");
    const tabs = [...views].filter(([, other]) => other.title).map(([key, other]) =>
        html("a", {href: "#" + key, "aria-current": other === view ? "page" : null}, other.title));
    document.body.replaceChildren(
        html("header", {}, html("b", {}, "Kiln"), html("span", {class: "title faint"}, document.title), tabs),
        html("main", {}, view.draw(Number(id))));
    scrollTo(0, 0);
    if (line) showLine(line);
}

addEventListener("hashchange", showView);
showView();
