// SPDX-License-Identifier: GPL-2.0-only
// Draws each element that has a data-chart attribute. Chart.java describes the data.
"use strict";

// Okabe and Ito's palette, which survives colour blindness.
const COLORS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#999999"];
const GUIDE = { color: "#57606a", type: "dashed", width: 1 };
const LANE_HEIGHT = 10;
const MARGINS = { left: 30, right: 30, top: 40, bottom: 30, containLabel: true };

const colorOf = (index) => COLORS[index % COLORS.length];
const drawable = (series) => series.points.filter((point) => point.problem === null);
const allPoints = (chart) => chart.series.flatMap(drawable);
const titled = (name, nameGap) => ({ name, nameGap, nameLocation: "middle" });

// A dot with its confidence interval. `locate` turns a position and a value into pixels.
function intervals(series, index, locate, encode) {
  const color = colorOf(index);
  return {
    type: "custom",
    name: series.name,
    color,
    clip: true,
    encode,
    data: drawable(series).map((point) => [point.position, point.value, point.low, point.high]),
    renderItem(_, api) {
      const [[cx, cy], [x1, y1], [x2, y2]] = [1, 2, 3].map((column) => locate(api, api.value(0), api.value(column)));
      return {
        type: "group",
        children: [
          { type: "line", shape: { x1, y1, x2, y2 }, style: { stroke: color, lineWidth: 1.5 } },
          { type: "circle", shape: { cx, cy, r: 3.5 }, style: { fill: color } },
        ],
      };
    },
  };
}

// Writes what went wrong in the place of a dot.
function problems(series, index, locate) {
  const points = series.points.filter((point) => point.problem !== null);
  return {
    type: "custom",
    name: series.name,
    color: colorOf(index),
    data: points.map((point) => [0, point.position]),
    renderItem({ dataIndex }, api) {
      const [x, y] = locate(api, points[dataIndex].position, 0);
      const text = points[dataIndex].problem;
      return { type: "text", style: { text, x: x + 6, y, fill: colorOf(index), fontSize: 10, verticalAlign: "middle" } };
    },
  };
}

// A row per workload, and within it a lane per collector.
function rows(chart) {
  const lanes = chart.series.length;
  const series = chart.series.flatMap((each, lane) => {
    const locate = (api, position, value) => {
      const [x, y] = api.coord([value, position]);
      return [x, y + (lane - (lanes - 1) / 2) * LANE_HEIGHT];
    };
    return [intervals(each, lane, locate, { x: [1, 2, 3], y: 0 }), problems(each, lane, locate)];
  });
  const xAxis = { min: 0, ...titled(chart.valueLabel, 28) };
  if (chart.kind === "RATIO") {
    // One very wide interval must not squeeze all the others.
    xAxis.max = Math.ceil(2 * Math.max(1.5, ...allPoints(chart).map((point) => Math.min(point.high, 1.5 * point.value)))) / 2;
    series.push({ type: "line", markLine: { symbol: "none", silent: true, label: { show: false }, lineStyle: GUIDE, data: [{ xAxis: 1 }] } });
  }
  const yAxis = {
    type: "category",
    data: chart.categories,
    inverse: true,
    axisLabel: { interval: 0 },
    splitArea: { show: true, interval: 0 },
  };
  return { height: 95 + chart.categories.length * (14 + lanes * LANE_HEIGHT), xAxis, yAxis, series };
}

// A line per series, broken where a point has no value. No interval reaches below `floor`.
function lines(chart, floor) {
  // Side by side, so that one interval does not hide another.
  const locator = (index) => (api, position, value) => {
    const [x, y] = api.coord([position, Math.max(value, floor)]);
    return [x + 2 * index - (chart.series.length - 1), y];
  };
  return chart.series.flatMap((each, index) => [
    {
      type: "line",
      name: each.name,
      color: colorOf(index),
      symbol: "none",
      data: each.points.map((point) => [point.position, point.value]),
    },
    intervals(each, index, locator(index), { x: 0, y: 1 }),
  ]);
}

// All policies share one scale, so that their charts can be compared.
function speedup(chart, charts) {
  const highest = charts.filter((each) => each.kind === "SPEEDUP").flatMap(allPoints).map((point) => point.value);
  const most = Math.max(...chart.series.flatMap((each) => each.points.map((point) => point.position)));
  const ideal = { type: "line", symbol: "none", lineStyle: GUIDE, data: [[0, 0], [most, most]] };
  return {
    height: 360,
    xAxis: { min: 0, max: most + 1, minInterval: 1, ...titled("Threads (dashed: ideal)", 28) },
    yAxis: { min: 0, max: Math.ceil(Math.max(most, ...highest)), ...titled(chart.valueLabel, 32) },
    series: [...lines(chart, 0), ideal],
  };
}

function heap(chart) {
  return {
    height: 360,
    xAxis: { type: "category", data: chart.categories, ...titled("Heap", 28) },
    yAxis: { scale: true, ...titled(chart.valueLabel, 42) },
    series: lines(chart, 0),
  };
}

function latency(chart) {
  const values = allPoints(chart).map((point) => point.value).filter((value) => value > 0);
  const min = 10 ** Math.floor(Math.log10(Math.min(1, ...values)));
  return {
    height: 360,
    xAxis: { type: "category", data: chart.categories, ...titled("Percentile", 28) },
    yAxis: { type: "log", min, ...titled(chart.valueLabel, 42) },
    series: lines(chart, min),
  };
}

const FORMS = { RATIO: rows, FOOTPRINT: rows, HEAP: heap, SPEEDUP: speedup, LATENCY: latency };

const elements = [...document.querySelectorAll("[data-chart]")];
const charts = elements.map((element) => JSON.parse(element.dataset.chart));
for (const [index, element] of elements.entries()) {
  const chart = charts[index];
  const { height, ...option } = FORMS[chart.kind](chart, charts);
  element.style.height = `${height}px`;
  const drawing = echarts.init(element, null, { renderer: "svg" });
  const legend = { type: "scroll", icon: "circle", itemWidth: 10, data: chart.series.map((each) => each.name) };
  drawing.setOption({ animation: false, grid: MARGINS, legend, ...option });
  new ResizeObserver(() => drawing.resize()).observe(element);
}
