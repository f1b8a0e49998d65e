// Prints src/chart/land.svg: Natural Earth's 1:50m land, simplified, on a
// plate carrée of 50 units to the degree. Run it with `npm run -s outline`.

import { createRequire } from "node:module";
import { geoEquirectangular, geoPath } from "d3-geo";
import { feature } from "topojson-client";
import { presimplify, simplify } from "topojson-simplify";

const UNITS = 50;
// In square degrees: a corner that adds less than this is dropped.
const LEAST_TRIANGLE = 0.003;
const SOUTHMOST = -60;

const atlas = createRequire(import.meta.url)("world-atlas/land-50m.json");
const topology = simplify(presimplify(atlas), LEAST_TRIANGLE);
const projection = geoEquirectangular()
  .scale((UNITS * 180) / Math.PI)
  .translate([0, 0])
  .precision(0);

/** @type {number[][][]} */
const rings = [];
geoPath(projection, {
  beginPath() {},
  moveTo: (x, y) => rings.push([[Math.round(x), Math.round(y)]]),
  lineTo: (x, y) => rings.at(-1)?.push([Math.round(x), Math.round(y)]),
  closePath() {},
  arc() {},
})(feature(topology, topology.objects.land));

/** @param {number[][]} ring */
function subpath(ring) {
  const steps = ring.slice(1).map(([x, y], at) => `${x - ring[at][0]} ${y - ring[at][1]}`);
  return `M${ring[0].join(" ")}l${steps.join(" ").replaceAll(" -", "-")}z`;
}

const kept = rings.filter((ring) => ring.length > 2 && ring[0][1] < -SOUTHMOST * UNITS);
console.log(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="-9000 -4500 18000 9000">
<!-- Made with Natural Earth (public domain), version 4.1.0, by tests/browser/outline.mjs. -->
<path id="land" vector-effect="non-scaling-stroke" fill-rule="evenodd" d="${kept.map(subpath).join("")}"/>
</svg>`);
