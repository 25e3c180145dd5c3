// Bars and curves against a limit.

const PLOT = { width: 440, height: 200, left: 64, right: 430, top: 18, bottom: 172 };

/** @type {(x: number, y: number, anchor: string, text: string) => SVGElement} */
const chartLabel = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);

/** @type {(y: number, kind: string) => SVGElement} */
const levelLine = (y, kind) => svg("line", { class: kind, x1: PLOT.left, x2: PLOT.right, y1: y, y2: y });

/** @type {(y: number, text: string) => SVGElement[]} */
const gridLine = (y, text) => [levelLine(y, "level"), chartLabel(PLOT.left - 6, y + 4, "end", text)];

/** @type {(y: number, text: string) => SVGElement[]} */
const limitLine = (y, text) => [levelLine(y, "limit"), chartLabel(PLOT.left + 4, y - 5, "start", text)];

/** @type {(caption: string, parts: SVGElement[]) => HTMLElement} */
function chart(caption, parts) {
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": caption },
    parts,
  );
  return html("figure", {}, html("figcaption", {}, caption), picture);
}

/**
 * A bar for each test or, if they would be too thin to see, for the highest of each few. Those of failed runs
 * are hollow.
 * @param {string} caption
 * @param {{name: string, value: number, failed: boolean}[]} bars
 * @param {number} limit
 * @param {(value: number) => string} text
 * @returns {HTMLElement}
 */
function barChart(caption, bars, limit, text) {
  const top = Math.max(limit, highest(bars.map((bar) => bar.value)));
  /** @type {(value: number) => number} */
  const y = (value) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * value) / top;
  const few = Math.ceil(bars.length / (PLOT.right - PLOT.left));
  const drawn = Array.from({ length: Math.ceil(bars.length / few) }, (_, index) =>
    bars.slice(index * few, (index + 1) * few).reduce((a, b) => (b.value > a.value ? b : a)),
  );
  const step = (PLOT.right - PLOT.left) / drawn.length;
  const shapes = drawn.map(({ name, value, failed }, index) => {
    const height = value > 0 ? Math.max(1, PLOT.bottom - y(value)) : 0;
    const place = { x: PLOT.left + step * (index + 0.1), y: PLOT.bottom - height, width: step * 0.8, height };
    return svg(
      "rect",
      { class: failed ? "bar failed" : "bar", ...place },
      svg("title", {}, `${name}: ${text(value)}`),
    );
  });
  return chart(caption, [
    ...[0, limit / 2, limit].flatMap((value) => gridLine(y(value), text(value))),
    ...shapes,
    ...limitLine(y(limit), "limit"),
    chartLabel(PLOT.left, PLOT.height - 10, "start", bars[0].name.slice(-24)),
    chartLabel(
      PLOT.right,
      PLOT.height - 10,
      "end",
      bars.length > 1 ? bars[bars.length - 1].name.slice(-24) : "",
    ),
  ]);
}

/** Curves differ in their symbols as well as their colours. */
const SYMBOLS = ["●", "■", "▲", "◆", "✚", "★"];

/** @type {(index: number) => Attributes} */
const seriesStyle = (index) => ({ class: `series series-${index % SYMBOLS.length}` });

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
 * Measured points and fitted curves, on logarithmic axes.
 * @param {Growth} growth
 * @param {Cost} cost
 * @returns {HTMLElement}
 */
function growthChart(growth, cost) {
  const column = cost.key === "time" ? 1 : 2;
  const limit = growth.limits[cost.key];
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

  const series = growth.curves.map((curve, index) => {
    const line = curve.fitted.filter(inView).map((point) => `${x(point[0])},${y(point[column])}`);
    const marks = curve.points.filter(inView).map((point) => {
      const mark = chartLabel(x(point[0]), y(point[column]) + 3.5, "middle", SYMBOLS[index % SYMBOLS.length]);
      return fill(mark, {}, [
        svg("title", {}, `${curve.name}, ${WHOLE.format(point[0])}: ${cost.text(point[column])}`),
      ]);
    });
    return svg("g", seriesStyle(index), svg("polyline", { points: line.join(" ") }), marks);
  });
  const unit = cost.key === "time" ? 1 : 1024;
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  return chart(`${cost.title} as ${growth.variable} grows`, [
    ...powersOfTen(low / unit, high / unit).flatMap((value) =>
      gridLine(y(value * unit), cost.text(value * unit)),
    ),
    ...powersOfTen(first, growth.largest).map((size) =>
      chartLabel(x(size), PLOT.height - 10, "middle", compact.format(size)),
    ),
    ...series,
    ...limitLine(y(limit), `limit, ${cost.text(limit)}`),
  ]);
}
