
// The call graph, from the targets that each call was seen to reach.

function findCalls(caller) {
    const calls = new Map(), inlined = new Set();
    for (const call of caller.regions.flatMap(region => region.calls)) {
        if (!call.depth && call.verdict === "inlined") inlined.add(call.id);
    }
    for (const site of caller.lines.flatMap(line => line.sites ?? []).filter(site => site.op === "CALL")) {
        for (const {id, share} of (site.callees ?? []).filter(target => target.id)) {
            if (!calls.has(id)) calls.set(id, {caller, callee: functionWithId(id), count: 0, isInlined: inlined.has(id)});
            calls.get(id).count += share * site.count;
        }
    }
    return [...calls.values()];
}

const allCalls = profile.functions.flatMap(findCalls).sort((a, b) => b.count - a.count);

function drawCalls(calls, chosen) {
    const nodes = new Map(), most = largest(calls.map(call => call.count));
    function nodeOf(func) {
        if (!nodes.has(func)) {
            const detail = hasTime ? `${whole(func.self_ms)} ms self, ${whole(func.total_ms)} ms total`
                                   : func.calls ? `${whole(func.calls)} calls` : func.tier;
            nodes.set(func, textNode({text: clipped(shortName(func), 32, 16), detail, title: func.name, tier: func.tier,
                                      kind: func === chosen ? "hot" : "",
                                      click: () => location.hash = addressOf(func.id)}));
        }
        return nodes.get(func);
    }
    const edges = calls.map(call => ({
        from: nodeOf(call.caller), to: nodeOf(call.callee), class: call.isInlined ? "hot" : "",
        width: 1 + 2.5 * Math.sqrt(call.count / (most || 1)),
        title: `${whole(call.count)} calls${call.isInlined ? ", inlined" : ""}`,
    }));
    return html("div", {class: "card"}, drawGraph([...nodes.values()], edges, Boolean(chosen)));
}

function neighbourhood(func) {
    const MOST = 10, into = allCalls.filter(call => call.callee === func && call.caller !== func);
    const from = allCalls.filter(call => call.caller === func);
    const calls = into.slice(0, MOST).concat(from.slice(0, MOST)), left = into.length + from.length - calls.length;
    return calls.length > 0 && [html("h2", {}, "Callers and callees"),
                                left > 0 && html("p", {}, `${left} rarer ones are left out.`), drawCalls(calls, func)];
}

// The calls in sets that share no function, in the order of each set's first.
function connectedSets(calls) {
    const sets = [];
    for (let left = calls; left.length;) {
        const joined = new Set([left[0].caller]), touches = call => joined.has(call.caller) || joined.has(call.callee);
        for (let size = 0; size < joined.size;) {
            size = joined.size;
            left.filter(touches).forEach(call => joined.add(call.caller).add(call.callee));
        }
        sets.push(left.filter(touches));
        left = left.filter(call => !touches(call));
    }
    return sets;
}

function callGraphView() {
    const MOST_FUNCTIONS = 30, MOST_CALLS = 45, chosen = new Set();
    const heat = call => hasTime ? Math.min(call.caller.total_ms, call.callee.total_ms) + call.callee.self_ms
                                 : Math.min(call.caller.share, call.callee.share);
    const hottest = [...allCalls].sort((a, b) => heat(b) - heat(a));
    for (const call of hottest) {
        if (chosen.size < MOST_FUNCTIONS) chosen.add(call.caller).add(call.callee);
    }
    const calls = hottest.filter(call => chosen.has(call.caller) && chosen.has(call.callee)).slice(0, MOST_CALLS);
    return [html("p", {}, `The ${calls.length} of ${whole(allCalls.length)} calls that join the hottest functions. ` +
                          "An orange arrow is inlined, and a thick one frequent. Click a function for its own calls."),
            tierLegend(tier => tier), html("div", {class: "sets"}, connectedSets(calls).map(set => drawCalls(set)))];
}
