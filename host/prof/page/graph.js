
// Draws a directed graph in layers. Edges that close a cycle are turned round, each node goes one layer
// past its last predecessor, and a long edge gets a waypoint in each layer that it crosses. Sweeps then
// pull every node towards its neighbours, the more strongly along a hot edge.
//
// A node is {width, height, draw()}, and an edge {from, to, class, width, title}. `along` runs with the
// edges and `across` within a layer.

function orderAndTurn(nodes, edges) {
    const order = [], state = new Map();
    function visit(node) {
        state.set(node, "open");
        for (const edge of edges.filter(edge => edge.from === node)) {
            edge.isTurned = state.get(edge.to) === "open";
            if (!state.has(edge.to)) visit(edge.to);
        }
        state.set(node, "done");
        order.unshift(node);
    }
    for (const node of nodes) {
        if (!state.has(node)) visit(node);
    }
    for (const edge of edges) [edge.upper, edge.lower] = edge.isTurned ? [edge.to, edge.from] : [edge.from, edge.to];
    return order;
}

function assignLayers(order, edges) {
    const layers = [];
    const place = (node, layer) => (layers[layer] ??= []).push(Object.assign(node, {layer, above: [], below: []}));
    for (const node of order) node.layer = largest(edges.filter(edge => edge.lower === node).map(edge => edge.upper.layer + 1));
    // A node that nothing leads to goes just before its first successor.
    for (const node of order) {
        const successors = edges.filter(edge => edge.upper === node).map(edge => edge.lower.layer);
        place(node, !node.layer && successors.length ? Math.min(...successors) - 1 : node.layer);
    }
    for (const edge of edges) {
        edge.route = [edge.upper];
        for (let layer = edge.upper.layer + 1; layer < edge.lower.layer; layer++) {
            edge.route.push({length: 0, breadth: 0});
            place(edge.route.at(-1), layer);
        }
        edge.route.push(edge.lower);
        const pull = edge.isTurned ? 0.2 : edge.class?.includes("hot") ? 8 : 1;
        edge.route.slice(1).forEach((lower, i) => {
            edge.route[i].below.push({node: lower, pull});
            lower.above.push({node: edge.route[i], pull});
        });
    }
    return layers;
}

// Puts nodes as near their wishes as their order allows: those that would overlap move as one group.
function pack(layer) {
    const GAP = 14, groups = [];
    let offset = 0;
    for (const node of layer) {
        node.offset = offset + node.breadth / 2;
        offset += node.breadth + GAP;
        let group = {nodes: [node], pull: node.pull, sum: node.pull * (node.wish - node.offset)};
        while (groups.length && groups.at(-1).sum / groups.at(-1).pull > group.sum / group.pull) {
            const left = groups.pop();
            group = {nodes: left.nodes.concat(group.nodes), pull: left.pull + group.pull, sum: left.sum + group.sum};
        }
        groups.push(group);
    }
    for (const group of groups) group.nodes.forEach(node => node.across = node.offset + group.sum / group.pull);
}

function sweep(layers, linksOf, reorders) {
    for (const layer of layers) {
        for (const node of layer) {
            const links = linksOf(node), pull = links.reduce((sum, link) => sum + link.pull, 0);
            node.wish = pull ? links.reduce((sum, link) => sum + link.pull * link.node.across, 0) / pull
                             : node.across ?? 0;
            node.pull = pull || 0.05;
        }
        if (reorders) layer.sort((a, b) => a.wish - b.wish);
        pack(layer);
    }
}

function position(layers, layerGap) {
    const MARGIN = 18, all = layers.flat();
    for (let round = 0; round < 6; round++) {
        sweep(layers, node => node.above, true);
        sweep([...layers].reverse(), node => node.below, true);
    }
    for (let round = 0; round < 20; round++) sweep(layers, node => node.above.concat(node.below), false);
    const least = all.reduce((least, node) => Math.min(least, node.across - node.breadth / 2), Infinity);
    let along = MARGIN;
    for (const layer of layers) {
        const length = largest(layer.map(node => node.length));
        for (const node of layer)
            Object.assign(node, {along, layerEnd: along + length, across: node.across - least + MARGIN});
        along += length + layerGap;
    }
    return [largest(all.map(node => node.across + node.breadth / 2)) + MARGIN, along - layerGap + MARGIN];
}

// Edges leave a node side by side, in the order of where they go.
function portOf(node, links, other) {
    const index = links.filter(link => link.node.across < other.across).length;
    return node.across + (index - (links.length - 1) / 2) * Math.min(14, 0.7 * node.breadth / links.length);
}

function drawEdge(edge, point) {
    const route = edge.route, first = route[0], last = route.at(-1);
    const shift = edge.isTurned && route.length === 2 ? 10 : 0;
    const start = [portOf(first, first.below, route[1]) + shift, first.along + first.length];
    const end = [portOf(last, last.above, route.at(-2)) + shift, last.along];
    let path = `M${point(...start)} L${point(start[0], first.layerEnd)}`, from = [start[0], first.layerEnd];
    for (const node of route.slice(1)) {
        const across = node === last ? end[0] : node.across, along = node.along - (node === last ? 6 : 0);
        const middle = (from[1] + along) / 2;
        path += ` C${point(from[0], middle)} ${point(across, middle)} ${point(across, along)}`;
        from = [across, node === last ? end[1] - !edge.isTurned * 4 : node.layerEnd];
        path += ` L${point(...from)}`;
    }
    const [x, y] = edge.isTurned ? start : end, base = y + (edge.isTurned ? 7 : -7);
    return svg("g", {class: "edge " + (edge.class ?? "")}, svg("title", {}, edge.title),
               svg("path", {d: path, "stroke-width": edge.width}),
               svg("polygon", {points: [point(x, y), point(x - 4, base), point(x + 4, base)].join(" ")}));
}

function drawSelfLoop(edge, point) {
    const node = edge.from, x = node.across + node.breadth / 2, y = node.along + node.length / 2;
    const path = `M${point(x, y + 8)} C${point(x + 18, y + 12)} ${point(x + 18, y - 12)} ${point(x + 5, y - 8)}`;
    return svg("g", {class: "edge " + (edge.class ?? "")}, svg("title", {}, edge.title),
               svg("path", {d: path, "stroke-width": edge.width}),
               svg("polygon", {points: [point(x, y - 8), point(x + 7, y - 12), point(x + 7, y - 4)].join(" ")}));
}

function drawGraph(nodes, allEdges, runsRight) {
    if (!nodes.length) return html("p", {}, "There is nothing to draw.");
    const LEAST_SCALE = 0.7;
    const point = (across, along) => runsRight ? [along, across] : [across, along];
    const edges = allEdges.filter(edge => edge.from !== edge.to);
    for (const node of nodes) [node.breadth, node.length] = point(node.width, node.height);
    const layers = assignLayers(orderAndTurn(nodes, edges), edges);
    const [width, height] = point(...position(layers, runsRight ? 56 : 30));
    const style = `width: 100%; max-width: ${width}px; min-width: ${LEAST_SCALE * width}px`;
    return svg("svg", {class: "graph", viewBox: `0 0 ${width} ${height}`, style},
               allEdges.map(edge => (edge.from === edge.to ? drawSelfLoop : drawEdge)(edge, point)),
               nodes.map(node => svg("g", {transform: `translate(${point(node.across - node.breadth / 2, node.along)})`},
                                     node.draw())));
}

// A node with a line of text and, below it, a fainter one.
function textNode({text, detail, title, kind = "", tier, click}) {
    const left = tier ? 14 : 9, height = detail ? 38 : 24;
    const width = left + 9 + Math.max(7 * text.length, 6.4 * (detail?.length ?? 0));
    const draw = () => svg("g", {class: "node " + kind, click}, svg("title", {}, title),
                           svg("rect", {class: "box", width, height, rx: 5}),
                           tier && svg("rect", {class: tier, x: 4, y: 5, width: 5, height: height - 10, rx: 2}),
                           svg("text", {x: left, y: 16}, text),
                           detail && svg("text", {class: "faint", x: left, y: 31}, detail));
    return {width, height, draw};
}
