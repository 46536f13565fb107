// Solves the exact cover problem on stdin with dancing-links, and prints the summed weights of its
// solutions and the seconds that the search took. A line is a weight, and then the columns of a row.
import { readFileSync } from 'node:fs';
import { DancingLinks } from 'dancing-links';

const rows = readFileSync(0, 'utf8').trim().split('\n').map((line) => line.split(' ').map(Number));
const columns = 1 + Math.max(...rows.map((row) => Math.max(...row.slice(1))));

/** @type {DancingLinks<number>} */
const links = new DancingLinks();
const solver = links.createSolver({ columns });
solver.addSparseConstraints(rows.map((row) => ({ data: row[0], columnIndices: row.slice(1) })));

const start = performance.now();
const solutions = solver.findAll();
const seconds = (performance.now() - start) / 1000;
console.log(solutions.flat().reduce((sum, row) => sum + row.data, 0), seconds);
