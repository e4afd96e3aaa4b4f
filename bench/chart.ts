/** Horizontal bars of seconds, as SVG. */
export function drawChart(title: string, bars: [label: string, seconds: number][]) {
  const longest = Math.max(...bars.map(([, seconds]) => seconds));
  const rows = bars.map(([label, seconds], index) => {
    const [y, width] = [44 + index * 28, Math.max(1, Math.round((400 * seconds) / longest))];
    return `<text x="230" y="${y + 14}" text-anchor="end">${label}</text><rect x="240" y="${y}" width="${width}" height="20" fill="${label.startsWith("ours") ? "#2563eb" : "#94a3b8"}"/><text x="${246 + width}" y="${y + 14}">${seconds.toFixed(1)} s</text>`;
  });
  const frame = `<svg xmlns="http://www.w3.org/2000/svg" width="720" height="${56 + bars.length * 28}" font-family="sans-serif" font-size="13">`;
  return [
    frame,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<text x="16" y="24" font-weight="bold">${title}</text>`,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
