// Bars and curves against a limit.

const PLOT = { width: 440, left: 64, right: 430, top: 18, bottom: 172 };
const BARS_BOTTOM = 110;

/** @type {(x: number, y: number, anchor: string, text: string) => SVGElement} */
const chartLabel = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);

/** @type {(y: number, kind: string) => SVGElement} */
const levelLine = (y, kind) => svg("line", { class: kind, x1: PLOT.left, x2: PLOT.right, y1: y, y2: y });

/** @type {(y: number, text: string) => SVGElement[]} */
const gridLine = (y, text) => [levelLine(y, "level"), chartLabel(PLOT.left - 6, y + 4, "end", text)];

/** @type {(y: number, text: string) => SVGElement[]} */
const limitLine = (y, text) => [levelLine(y, "limit"), chartLabel(PLOT.left + 4, y - 5, "start", text)];

/** @type {(caption: string, bottom: number, parts: Child[]) => HTMLElement} */
function chart(caption, bottom, parts) {
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${PLOT.width} ${bottom + 28}`, role: "img", "aria-label": caption },
    parts,
  );
  return html("figure", {}, html("figcaption", {}, caption), picture);
}

/**
 * A bar for each test or, if they would be too thin to see, for the highest of each few.
 * @param {string} caption
 * @param {{name: string, text: string, share: number, failed: boolean}[]} bars
 * @returns {HTMLElement}
 */
function barChart(caption, bars) {
  const top = bars.reduce((most, bar) => Math.max(most, bar.share), 1);
  /** @type {(share: number) => number} */
  const y = (share) => BARS_BOTTOM - ((BARS_BOTTOM - PLOT.top) * share) / top;
  const few = Math.ceil(bars.length / (PLOT.right - PLOT.left));
  const drawn = Array.from({ length: Math.ceil(bars.length / few) }, (_, index) =>
    bars.slice(index * few, (index + 1) * few).reduce((a, b) => (b.share > a.share ? b : a)),
  );
  const step = (PLOT.right - PLOT.left) / drawn.length;
  const shapes = drawn.map(({ name, text, share, failed }, index) => {
    const height = Math.max(2, BARS_BOTTOM - y(share));
    const place = { x: PLOT.left + step * (index + 0.1), y: BARS_BOTTOM - height, width: step * 0.8, height };
    const title = svg("title", {}, `${name}: ${text}`);
    return share >= 0 && svg("rect", { class: failed ? "bar failed" : "bar", ...place }, title);
  });
  /** @type {(name: string) => string} */
  const short = (name) => (name.length > 24 ? `…${name.slice(-23)}` : name);
  return chart(caption, BARS_BOTTOM, [
    ...(top > 4 ? [0] : [0, 0.5, 1]).flatMap((share) => gridLine(y(share), `${100 * share}%`)),
    ...shapes,
    ...limitLine(y(1), "limit"),
    chartLabel(PLOT.left, BARS_BOTTOM + 18, "start", short(bars[0].name)),
    bars.length > 1 && chartLabel(PLOT.right, BARS_BOTTOM + 18, "end", short(bars[bars.length - 1].name)),
  ]);
}

const COSTS = ["Time", "Memory"];

/**
 * The charts of time and memory on each test, if anything was measured. Failed runs are hollow.
 * @type {(tests: string[], uses: Use[][], hasFailed: (test: number) => boolean) => Child}
 */
function useCharts(tests, uses, hasFailed) {
  const charts = uses.map((ofCost, cost) => {
    const bars = ofCost.map(([text, share], test) => ({
      name: tests[test],
      text,
      share: share ?? -1,
      failed: share !== null && hasFailed(test),
    }));
    const hollow = bars.some((bar) => bar.failed) ? "; failed runs are hollow" : "";
    return bars.some((bar) => bar.share >= 0) && barChart(`${COSTS[cost]} on each test${hollow}`, bars);
  });
  return charts.some(Boolean) && html("div", { class: "columns" }, charts);
}

/**
 * The powers of ten in low..high, no more than six of them.
 * @type {(low: number, high: number) => number[]}
 */
function powersOfTen(low, high) {
  const powers = [];
  const stride = Math.ceil(Math.log10(high / low) / 5) || 1;
  for (let power = Math.ceil(Math.log10(low)); 10 ** power <= high; power += stride) powers.push(10 ** power);
  return powers;
}

/**
 * Measured points, the fit through them, and its dashed prediction, on logarithmic axes.
 * @param {Growth} growth
 * @param {0 | 1} cost Time or memory.
 * @returns {HTMLElement}
 */
function growthChart(growth, cost) {
  const column = cost === 0 ? 1 : 2;
  const [limitText, limit] = growth.limits[cost];
  const measured = growth.curves
    .flatMap((curve) => curve.points)
    .filter((point) => point[0] > 0 && point[column] > 0);
  const first = Math.min(growth.largest / 2, ...measured.map((point) => point[0]));
  const low = Math.min(limit, ...measured.map((point) => point[column])) / 1.5;
  const high = Math.max(limit, ...measured.map((point) => point[column])) * 4;
  /** @type {(size: number) => number} */
  const x = (size) =>
    PLOT.left + ((PLOT.right - 16 - PLOT.left) * Math.log(size / first)) / Math.log(growth.largest / first);
  /** @type {(value: number) => number} */
  const y = (value) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * Math.log(value / low)) / Math.log(high / low);
  /** @type {(point: Point) => boolean} */
  const inView = (point) => point[0] >= first && point[column] >= low && point[column] <= high;
  /** @type {(kind: string, points: Point[]) => Child} */
  const line = (kind, points) => {
    const corners = points.filter(inView).map((point) => `${x(point[0])},${y(point[column])}`);
    return corners.length > 1 && svg("polyline", { class: kind, points: corners.join(" ") });
  };

  const series = growth.curves.map((curve, index) => {
    const symbol = growth.table[index + 1].cells[0][0];
    const marks = curve.points.filter(inView).map((point) => {
      const mark = chartLabel(x(point[0]), y(point[column]) + 3.5, "middle", symbol);
      const title = `${curve.name}, ${WHOLE.format(point[0])}: ${point[3 + cost]}`;
      return fill(mark, {}, [svg("title", {}, title)]);
    });
    const lines = [line("fitted", curve.fitted), line("predicted", curve.predicted)];
    return svg("g", { class: `series series-${index}` }, lines, marks);
  });
  const unit = cost === 0 ? 1 : 1024;
  /** @type {(value: number) => string} */
  const level = (value) => {
    if (cost === 1) return `${WHOLE.format(value)} MiB`;
    return value < 1000 ? `${WHOLE.format(value)} ms` : `${WHOLE.format(value / 1000)} s`;
  };
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  return chart(`${COSTS[cost]} as ${growth.variable} grows`, PLOT.bottom, [
    ...powersOfTen(low / unit, high / unit).flatMap((value) => gridLine(y(value * unit), level(value))),
    ...powersOfTen(first, growth.largest).map((size) =>
      chartLabel(x(size), PLOT.bottom + 18, "middle", compact.format(size)),
    ),
    ...series,
    ...limitLine(y(limit), `limit, ${limitText}`),
  ]);
}
