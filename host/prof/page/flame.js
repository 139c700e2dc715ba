
// The flame graph, with callers above their callees. A click zooms in on a box.

function flameView() {
    const ROW = 19, LEAST_WIDTH = 0.001, root = profile.flame;
    const area = html("div", {class: "flame"}), caption = html("p");
    let zoom = [root], wanted = "";

    function drawBox(path, left, width) {
        const box = path.at(-1), isDimmed = wanted && !box.name.toLowerCase().includes(wanted);
        area.append(html("div", {
            class: box.tier + (isDimmed ? " dimmed" : ""),
            style: `left: ${100 * left}%; width: ${100 * width}%; top: ${ROW * (path.length - 1)}px`,
            title: `${box.name} (${box.tier})\n${whole(box.total_ms)} ms, ${percent(box.total_ms / root.total_ms)}; ` +
                   `${whole(box.self_ms)} ms of its own`,
            click: () => { zoom = path; draw(); },
        }, width > 0.02 && (box.id ? shortName(functionWithId(box.id)) : box.name)));
    }

    // Gives the depth that it reaches.
    function drawTree(path, left, width) {
        drawBox(path, left, width);
        return largest([path.length, ...path.at(-1).callees.map(callee => {
            const share = callee.total_ms / zoom.at(-1).total_ms;
            left += share;
            return share >= LEAST_WIDTH ? drawTree([...path, callee], left - share, share) : 0;
        })]);
    }

    function draw() {
        const box = zoom.at(-1);
        area.replaceChildren();
        for (let depth = 1; depth < zoom.length; depth++) drawBox(zoom.slice(0, depth), 0, 1);
        area.style.height = ROW * drawTree(zoom, 0, 1) + "px";
        caption.replaceChildren(box.id ? functionLink(box.id) : "All", ` took ${whole(box.total_ms)} ms. `,
                                "Click a box to zoom in. Its colour is the tier that it mostly ran in.");
    }

    draw();
    return [caption, tierLegend(tier => tier), searchBox(text => { wanted = text; draw(); }),
            html("div", {class: "card"}, area)];
}
